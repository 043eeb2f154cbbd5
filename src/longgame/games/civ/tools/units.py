"""The tools for units."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from longgame.core.errors import Illegal
from longgame.core.game import Reply
from longgame.core.text import counted
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import ForeignUnit, OwnUnit
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, CivTool, Query, Weapon
from longgame.games.civ.tools.effects import describe_effects
from longgame.games.civ.tools.news import tell
from longgame.games.civ.tools.reading import (
    INDEXES,
    read_id,
    read_optional_target,
    read_place,
    read_target,
    read_weapon,
    with_full_ids,
)
from longgame.games.civ.tools.words import (
    Peoples,
    at_most,
    joined,
    lines,
    listed,
    name_of,
    number,
    outcome,
    section,
    turns,
)

Verb = Literal[
    "move",
    "attack",
    "fortify",
    "skip",
    "found_city",
    "improve",
    "repair",
    "remove_improvement",
    "remove_feature",
    "build_route",
    "automate",
    "heal",
    "alert",
    "sleep",
    "delete",
    "trade_route",
    "teleport",
    "pillage",
    "activate",
    "spread_religion",
    "sacrifice_charges",
    "concert",
    "nuclear_strike",
]

_MOST_ORDERS = 60
_MOST_STRANGERS = 20
_MOST_TARGETS = 3
_CLOSE = 4


class GetUnits(Query):
    """Your units with their ids, orders and possible attacks, and foreign units in sight."""

    def answer(self, realm: Realm) -> str:
        units, peoples, grid = realm.units(), Peoples(realm), realm.grid
        ours = [(unit.at, f"[id:{unit.id}]") for unit in units] + [(city.at, city.name) for city in realm.cities()]
        threats: list[tuple[int, str]] = []
        others: list[tuple[int, str]] = []
        for stranger in realm.foreign_units():
            distance, near = min(((grid.distance(stranger.at, at), name) for at, name in ours), default=(0, ""))
            if stranger.hostile or distance <= _CLOSE:
                row = f"{describe_stranger(realm, stranger, peoples)} ({distance} from {near})"
                (threats if stranger.hostile else others).append((distance, row))
        return lines(
            f"{counted(len(units), 'unit')}:",
            *(_unit(realm, unit) for unit in units),
            section(f"Nearby threats ({len(threats)}):", _nearest_first(threats)),
            _arsenal(realm),
            section(f"Nearby, at peace ({len(others)}):", _nearest_first(others)),
        )


def _arsenal(realm: Realm) -> str:
    arsenal = realm.arsenal()
    launchers = (
        f"{'city' if each.is_city else 'unit'} [id:{each.id}] range {each.range}" for each in arsenal.launchers
    )
    ready = listed("ready to launch", launchers) or "no bomber, nuclear submarine or silo is ready"
    held = listed("Nuclear weapons", (f"{name} x{held}" for name, held in arsenal.weapons.items()))
    return held and joined(held, ready)


def _nearest_first(rows: list[tuple[int, str]]) -> list[str]:
    return at_most(_MOST_STRANGERS, [row for _, row in sorted(rows)])


def _strength(kind: str) -> str:
    unit = RULES.units[kind]
    return joined(unit.strength and f"CS:{unit.strength}", unit.ranged and f"RS:{unit.ranged}", by=" ")


def describe_stranger(realm: Realm, unit: ForeignUnit, peoples: Peoples) -> str:
    return joined(
        f"{unit.kind} of {peoples.name(unit.owner)} at {realm.grid.label(unit.at)}",
        unit.religion,
        _strength(unit.kind),
        unit.health < 100 and f"HP:{unit.health}",
        unit.embarked and "embarked",
        by=" ",
    )


def _unit(realm: Realm, unit: OwnUnit) -> str:
    label = realm.grid.label
    order = unit.order and unit.order + (f" {label(unit.destination)}" if unit.destination is not None else "")
    head = joined(
        f"{unit.kind} at {label(unit.at)}",
        unit.identity and name_of(unit.identity),
        _strength(unit.kind),
        RULES.units[unit.kind].ranged and f"range:{unit.range}",
        f"moves {number(unit.moves)}/{number(unit.full_moves)}",
        unit.health < 100 and f"HP:{unit.health}",
        unit.charges and f"charges:{unit.charges}",
        unit.embarked and "embarked",
        order and f"order:{order}",
        f"[id:{unit.id}, idx:{unit.id % INDEXES}]",
        by=" ",
    )
    return joined(head, *_openings(realm, unit))


def _openings(realm: Realm, unit: OwnUnit) -> Iterator[str]:
    """What the unit could do that a player would not guess from its kind."""
    if unit.promotion_choices:
        yield "promotion ready"
    if (offer := realm.upgrade_offer(unit.id)) and not offer.obstacle:
        yield f"can upgrade to {offer.kind} for {offer.price} gold"
    if unit.kind == "UNIT_BUILDER" and unit.idle:
        yield listed("can do here", realm.works(unit.at))
    if unit.can_attack:
        fights = [(realm.forecast(unit.id, target), target) for target in realm.targets(unit.id)]
        fights.sort(key=lambda pair: pair[0].defender_health)
        rows = [f"{realm.grid.label(target)} {outcome(fight)}" for fight, target in fights]
        yield listed("can attack", at_most(_MOST_TARGETS, rows), "; ")


class GetPathingEstimate(Query):
    """A unit's path and turns to a tile, or the exact result of attacking an enemy there."""

    unit_id: int
    target_x: int
    target_y: int

    def answer(self, realm: Realm) -> str:
        unit, target = realm.unit(self.unit_id), read_place(realm, self.target_x, self.target_y)
        label = realm.grid.label
        if target == unit.at:
            return f"It is at {label(target)} already."
        heading = f"{label(unit.at)} to {label(target)} is {counted(realm.grid.distance(unit.at, target), 'tile')}."
        try:
            fight = realm.forecast(unit.id, target)
        except Illegal:
            return f"{heading} {_journey(realm, unit.id, target)}"
        return lines(
            f"{heading} Attacking it: {outcome(fight)}",
            listed("Attack", (f"{why} {amount:+}" for why, amount in fight.attack_parts)),
            listed("Defence", (f"{why} {amount:+}" for why, amount in fight.defence_parts)),
            (obstacle := realm.obstacle(commands.Attack(unit.id, target))) and f"Not now: {obstacle}",
        )


def _journey(realm: Realm, unit: int, target: int) -> str:
    """The way to a foreign unit or city is still worth knowing, though no move can end there."""
    way, label = realm.way(unit, target), realm.grid.label
    if way is None:
        return realm.obstacle(commands.Move(unit, target)) or "It goes straight there, which takes its turn."
    arrival = "this turn" if way.turns <= 1 else f"in {turns(way.turns)}, counting this one"
    unexplored = any(realm.tiles[step] is None for step in way.steps)
    path = " ".join(at_most(12, list(map(label, way.steps))))
    return lines(
        f"Arrives {arrival}{', if the unexplored tiles are open' * unexplored}. Path: {path}",
        (obstacle := realm.obstacle(commands.Move(unit, target))) and f"Not now: {obstacle}",
    )


class UnitAction(Action):
    """Order one unit. move, attack, nuclear_strike, trade_route and teleport (a trader, to your city) need a target. A
    move goes on over later turns. found_city and builder work may take one too, and activate, spread_religion and
    concert a city: the unit walks there first. automate makes a builder work, or another unit explore."""

    unit_id: int
    action: Verb
    target_x: int | None = None
    target_y: int | None = None
    improvement: Annotated[str | None, Meta(description="For improve, such as IMPROVEMENT_FARM.")] = None
    weapon: Weapon = None

    def command(self, realm: Realm) -> commands.Command:
        unit, x, y = self.unit_id, self.target_x, self.target_y
        match self.action:
            case "move":
                return commands.Move(unit, read_target(realm, x, y))
            case "attack":
                return commands.Attack(unit, read_target(realm, x, y))
            case "fortify" | "skip" | "heal" | "alert" | "sleep":
                return commands.Hold(unit, self.action)
            case "found_city":
                return commands.FoundCity(unit, read_optional_target(realm, x, y))
            case "improve":
                place = read_optional_target(realm, x, y)
                return commands.Improve(unit, self._improvement(realm, place), place)
            case "repair" | "remove_improvement" | "remove_feature" | "build_route":
                return commands.Improve(unit, self.action, read_optional_target(realm, x, y))
            case "automate":
                return commands.Automate(unit)
            case "delete":
                return commands.Disband(unit)
            case "trade_route":
                return commands.StartRoute(unit, read_target(realm, x, y))
            case "teleport":
                return commands.MoveTrader(unit, read_target(realm, x, y))
            case "pillage":
                return commands.Pillage(unit)
            case "activate":
                return commands.Activate(unit, read_optional_target(realm, x, y))
            case "spread_religion":
                return commands.Preach(unit, read_optional_target(realm, x, y))
            case "concert":
                return commands.Perform(unit, read_optional_target(realm, x, y))
            case "sacrifice_charges":
                return commands.Sacrifice(unit)
            case "nuclear_strike":
                return commands.Deliver(unit, read_target(realm, x, y), read_weapon(realm, self.weapon))

    def _improvement(self, realm: Realm, place: int | None) -> str:
        def legal() -> list[str]:
            works = realm.works(realm.unit(self.unit_id).at if place is None else place)
            return [work for work in works if work in RULES.improvements]

        if not self.improvement:
            raise Illegal(f"improve needs an improvement. That tile can take: {', '.join(legal()) or 'none'}.")
        return read_id(self.improvement, RULES.improvements, "improvement", legal)


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    unit_id: int
    action: Verb
    target_x: int | None = None
    target_y: int | None = None
    improvement: str | None = None


class OrderUnits(CivTool):
    """Several unit_action orders, run in turn. A refused one does not stop the rest."""

    orders: Annotated[list[Order], Meta(min_length=1, max_length=_MOST_ORDERS)]

    def carry_out(self, realm: Realm) -> Reply:
        rows, refused = [], 0
        for order in self.orders:
            action = UnitAction(order.unit_id, order.action, order.target_x, order.target_y, order.improvement)
            action = with_full_ids(realm, action)
            try:
                rows.append(f"[id:{action.unit_id}] {action.carry_out(realm)}")
            except Illegal as refusal:
                rows.append(f"[id:{action.unit_id}] Error: {refusal}")
                refused += 1
        if refused == len(rows):
            raise Illegal(lines("No order was carried out.", *rows))
        return Reply(lines(*rows), illegal=refused > 0)


class SkipRemainingUnits(Action):
    """Fortify idle fighting units, and skip other idle ones for this turn."""

    def carry_out(self, realm: Realm) -> str:
        notices = realm.rest_idle_units()
        held = {stance: [str(n.unit) for n in notices if n.what == stance] for stance in ("fortify", "skip")}
        done = joined(listed("fortified", held["fortify"]), listed("skipped", held["skip"]))
        others = tell(realm, (notice for notice in notices if notice.kind != "holding"))
        return lines(*others, f"SKIPPED|{done}" if done else "") or "SKIPPED|no unit was idle"


class UpgradeUnit(Action):
    """Pay to turn a unit into its successor."""

    unit_id: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.Upgrade(self.unit_id)


class GetUnitPromotions(Query):
    """A unit's experience, promotions and upgrade."""

    unit_id: int

    def answer(self, realm: Realm) -> str:
        unit, offer = realm.unit(self.unit_id), realm.upgrade_offer(self.unit_id)
        choices = (f"{name}: {describe_effects(RULES.promotions[name].effects)}" for name in unit.promotion_choices)
        experience = RULES.class_of(unit.kind).attack and f"XP {unit.experience}/{unit.next_promotion}"
        return lines(
            joined(f"{unit.kind} [id:{unit.id}]", experience, listed("has", unit.promotions)),
            section("Choose one with promote_unit:", choices) or "No promotion to choose now.",
            offer and joined(f"Upgrade: {offer.kind} for {offer.price} gold.", offer.obstacle, by=" "),
        )


class PromoteUnit(Action):
    """Take a promotion, which also heals."""

    unit_id: int
    promotion_type: str

    def command(self, realm: Realm) -> commands.Command:
        def legal() -> tuple[str, ...]:
            return realm.unit(self.unit_id).promotion_choices

        return commands.Promote(self.unit_id, read_id(self.promotion_type, RULES.promotions, "promotion", legal))
