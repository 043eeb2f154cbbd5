"""Turns the engine's state into the larger views."""

from typing import Literal, get_args

from longgame.games.civ.api import views
from longgame.games.civ.api.commands import Gesture, ProposalKind, War
from longgame.games.civ.engine import (
    cities,
    combat,
    conquest,
    diplomacy,
    economy,
    government,
    preaching,
    production,
    proposals,
    religion,
    research,
    units,
    victory,
    wars,
)
from longgame.games.civ.engine.boosts import census
from longgame.games.civ.engine.paths import is_closed
from longgame.games.civ.engine.state import City, Empire, Link, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import Item

_WARS: tuple[War, ...] = get_args(War)
_PEACEFUL: tuple[Gesture, ...] = tuple(gesture for gesture in get_args(Gesture) if gesture not in _WARS)
_PROPOSALS: tuple[ProposalKind, ...] = get_args(ProposalKind)


def overview(world: World, empire: Empire) -> views.Overview:
    earned = economy.income(world, empire)
    return views.Overview(
        player=empire.id,
        civ=empire.civ,
        turn=world.state.turn,
        turns=world.setup.turns,
        difficulty=world.setup.difficulty,
        victories=world.setup.victories,
        era=RULES.numbers.eras[empire.era],
        score=victory.score(empire),
        gold=int(empire.gold),
        faith=int(empire.faith),
        income=earned.yields,
        upkeep=earned.upkeep,
        unit_upkeep=earned.unit_upkeep,
        cities=len(empire.cities),
        population=sum(city.population for city in empire.cities.values()),
        units=len(empire.units),
        military=victory.military(empire),
        explored_percent=100 * world.charts[empire.id].explored // world.grid.size,
    )


def own_unit(world: World, unit: Unit) -> views.OwnUnit:
    return views.OwnUnit(
        id=unit.id,
        kind=unit.kind,
        at=unit.at,
        health=unit.health,
        moves=unit.moves,
        full_moves=units.full_moves(world, unit),
        range=combat.range_of(world, unit),
        charges=unit.charges,
        order=unit.order,
        destination=unit.link.to if unit.link else unit.destination,
        embarked=units.is_embarked(world, unit),
        fortified=unit.fortified,
        can_attack=combat.why_unready(world, unit) is None or bool(preaching.opponents(world, unit)),
        experience=unit.experience,
        next_promotion=units.next_promotion(unit),
        promotions=unit.promotions,
        promotion_choices=units.promotion_choices(unit),
        identity=unit.identity,
    )


def own_city(world: World, city: City) -> views.OwnCity:
    gathered, given, needed = economy.harvest(world, city), economy.output(world, city), cities.food_needed(city)
    queue = (views.Build(name, at, *_cost_figures(world, city, name)) for name, at in city.queue)
    return views.OwnCity(
        id=city.id,
        name=city.name,
        at=city.at,
        capital="CAPITAL" in gathered.tags,
        coastal="COASTAL" in gathered.tags,
        population=city.population,
        yields=given.yields,
        food_surplus=given.food_surplus,
        food=int(city.food),
        food_needed=needed,
        growth_turns=economy.turns_for(needed - city.food, given.food_surplus),
        housing=gathered.housing,
        amenities=given.amenities,
        amenities_needed=given.amenities_needed,
        mood=given.mood,
        focus=city.focus,
        queue=tuple(queue),
        buildings=tuple(city.buildings),
        districts=dict(city.districts),
        district_slots=production.district_slots(world, city),
        tiles=tuple(city.tiles),
        worked=gathered.worked,
        health=city.health,
        walls=city.walls,
        full_walls=city.full_walls,
        strength=world.city_strength(city),
        can_strike=combat.can_strike(city),
        fates=conquest.fates_of(world, city),
        loyalty=city.loyalty,
        religion=city.religion,
    )


def _cost_figures(world: World, city: City, name: str) -> tuple[int, int, int | None]:
    cost = production.cost_of(world.empires[city.owner], RULES.items[name])
    return cost, int(city.progress.get(name, 0)), production.turns_to_pay(world, city, name, cost)


def build_options(world: World, city: City, for_sale: bool) -> list[views.BuildOption]:
    return [_build_option(world, city, item) for item in production.available(world, city, for_sale)]


def _build_option(world: World, city: City, item: Item) -> views.BuildOption:
    cost, progress, turns = _cost_figures(world, city, item.id)
    prices, obstacle = production.prices_of(world, city, item, cost), production.why_not_now(world, city, item)
    return views.BuildOption(item.id, cost, progress, turns, prices, obstacle, not production.is_faith_only(item))


def studies(world: World, empire: Empire, which: Literal["tech", "civic"]) -> views.Studies:
    yields, counts = economy.income(world, empire).yields, census(world, empire)
    tree, table = (empire.techs, RULES.techs) if which == "tech" else (empire.civics, RULES.civics)
    rate = yields.science if which == "tech" else yields.culture

    def subject(name: str) -> views.Subject:
        turns, boost = economy.turns_for(research.remaining(empire, name) - tree.spare, rate), table[name].boost
        figures = research.cost_of(name), int(tree.progress.get(name, 0)), turns
        return views.Subject(name, *figures, name in tree.boosted, counts[boost[0]] if boost else 0)

    opened = research.open_subjects(world, empire, table)
    return views.Studies(tuple(tree.known), tuple(map(subject, tree.plan)), tuple(map(subject, opened)))


def politics(world: World, empire: Empire) -> views.Politics:
    return views.Politics(
        government=empire.government,
        slots=tuple(zip(government.slots_of(world, empire), empire.policies, strict=True)),
        cards=tuple(government.cards_of(world, empire)),
        governments=tuple(government.governments_of(world, empire)),
        may_reform=empire.may_reform,
        pantheon=empire.pantheon,
        pantheon_price=religion.pantheon_price(),
        free_beliefs=() if empire.pantheon else tuple(religion.free_beliefs(world, "PANTHEON")),
    )


def route(world: World, trader: Unit, link: Link) -> views.Route:
    origin = world.cities[trader.at]
    yields = economy.route_yields(world, origin, link)
    return views.Route(trader.id, origin.name, link.name, link.to, link.owner, yields, link.turns_left)


def _gestures(world: World, empire: Empire, other: int) -> tuple[Gesture, ...]:
    peaceful = [gesture for gesture in _PEACEFUL if not diplomacy.why_not_gesture(world, empire, other, gesture)]
    kinds = () if wars.why_no_war(world, empire, other) else _WARS
    return (*peaceful, *(war for war in kinds if not wars.why_no_cause(world, empire, other, war)))


def rival(world: World, empire: Empire, other: Empire) -> views.Rival:
    ours, theirs = empire.relations[other.id], other.relations[empire.id]

    def holding(until: int) -> int | None:
        return until if until >= world.state.turn else None

    known = (player for player in other.relations if player in empire.relations)
    return views.Rival(
        standing=victory.standing(world, other),
        at_war_since=ours.war_since,
        truce_until=holding(ours.truce_until),
        friends_until=holding(ours.friends_until),
        alliance=ours.alliance,
        we_denounce_until=diplomacy.denounces_until(world, ours),
        they_denounce_until=diplomacy.denounces_until(world, theirs),
        their_borders_open_until=holding(theirs.borders_open_until),
        our_borders_open_until=holding(ours.borders_open_until),
        borders_closed=is_closed(world, other.id, empire.id),
        our_grievances=ours.grievances,
        their_grievances=theirs.grievances,
        our_mission=ours.mission,
        their_mission=theirs.mission,
        wars=tuple(player for player in known if world.at_war(other.id, player)),
        gestures=_gestures(world, empire, other.id),
        proposals=tuple(k for k in _PROPOSALS if not proposals.why_not_propose(world, empire, other.id, k)),
        awaiting=tuple(p.kind for p in proposals.waiting_for(world, other) if p.sender == empire.id),
        declined_on=ours.declined_on,
    )
