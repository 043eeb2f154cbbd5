"""The real game's `Realm`: it sends orders, confirms them, runs errands, and knows what blocks a turn."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from longgame.core.errors import Illegal
from longgame.core.text import snake_case
from longgame.games.civ.api import commands
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.views import Blocker, OwnUnit
from longgame.games.civ.civ6 import bridge as limits
from longgame.games.civ.civ6.bridge import Bridge, until
from longgame.games.civ.civ6.realm import Lookout
from longgame.games.civ.civ6.receipts import receipt_for
from longgame.games.civ.civ6.talks import leave, negotiate

T = TypeVar("T")

Errand = commands.FoundCity | commands.Improve | commands.Activate | commands.Preach | commands.Perform

BLOCKERS: dict[Literal["asked", "optional", "settled"], tuple[str, ...]] = {
    "asked": (
        *("RESEARCH", "CIVIC", "PRODUCTION", "FILL_CIVIC_SLOT", "CONSIDER_RAZE_CITY", "CONSIDER_DISLOYAL_CITY"),
        *("COMMEMORATION_AVAILABLE", "WORLD_CONGRESS_SESSION"),
    ),
    "optional": (
        *("UNITS", "UNIT_NEEDS_ORDERS", "UNIT_PROMOTION", "CITY_RANGE_ATTACK", "DISTRICT_RANGE_ATTACK", "PANTHEON"),
        *("RELIGION", "BELIEF", "CLAIM_GREAT_PERSON"),
    ),
    "settled": (
        *("CONSIDER_GOVERNMENT_CHANGE", "GIVE_INFLUENCE_TOKEN", "GOVERNOR_OPPORTUNITY", "GOVERNOR_APPOINTMENT"),
        *("GOVERNOR_PROMOTION", "GOVERNOR_IDLE", "WORLD_CONGRESS_LOOK", "WORLD_CONGRESS_SPECIAL_SESSION", "ARTIFACT"),
        *("EMERGENCY_NEEDS_ATTENTION", "SPY_CHOOSE_ESCAPE_ROUTE", "SPY_CHOOSE_DRAGNET_PRIORITY"),
    ),
}
"""The game's blockers. One that is `asked` is worked out from the position, as a prompt can be stale. One that is
`optional` is overridden, and one that is `settled` is answered by `tidy_up`. Any other is named to the player."""


class Notification(Struct):
    id: int
    text: str
    blocking: str | None


class Civ6Realm(Lookout):
    def __init__(self, bridge: Bridge, turns: int | None) -> None:
        super().__init__(bridge, turns)
        self.log: list[Notice] = []
        """What orders have brought about, until the record takes it."""
        self.errands: dict[int, commands.UnitCommand] = {}
        self.conceded = False
        self.was_refused = False
        """The game would not end this turn, so whatever it shows as a blocker is named."""
        self.is_paused = False
        """The turn is ended, and the seat is only asked something. Once it answers, the game goes on without it."""
        self.on_ending: Callable[[], None] = lambda: None
        self.end_is_confirmed = True

    # Sending

    def check(self, command: commands.Command) -> list[str]:
        """The popups that are open. Raises `Illegal` if the game would refuse."""
        if isinstance(command, commands.SendMessage):
            raise Illegal("The real game's leaders read no messages.")
        name, order = snake_case(type(command).__name__), msgspec.to_builtins(command, str_keys=True)
        return self.bridge.ask("check", list[str], name, order)

    def obstacle(self, command: commands.Command) -> str | None:
        try:
            self.check(command)
        except Illegal as refusal:
            return str(refusal)
        return None

    def send(self, command: object, name: str = "", may_be_covered: bool = True) -> None:
        if may_be_covered:
            self.bridge.close_popups()
        self.bridge.order(name or snake_case(type(command).__name__), command)
        self.forget()

    def watch(self, shown: Callable[[], T | None]) -> T | None:
        """Look until something shows."""

        def look() -> T | None:
            self.forget()
            return shown()

        return until(look, limits.CONFIRM_SECONDS)

    def confirm(self, shown: Callable[[], T | None]) -> T | None:
        """As `watch`, but not while the game is busy, when what it shows may be half done."""

        def once_calm() -> T | None:
            status = self.bridge.status()
            if status.popups:
                self.bridge.close_popups()
            return None if status.busy else shown()

        return self.watch(once_calm)

    def do(self, command: commands.Command) -> list[Notice]:
        notices = self._do(command)
        self.log += notices
        return notices

    def _require_turn(self) -> None:
        if self.is_paused:
            raise Illegal("The others are moving. Answer what waits, and call end_turn.")

    def _do(self, command: commands.Command) -> list[Notice]:
        if not isinstance(command, commands.Answer | commands.QueueVotes | commands.EndTurn | commands.Concede):
            self._require_turn()
        match command:
            case commands.Concede():
                self.conceded = True
                return [Notice("conceded", other=self.player)]
            case commands.EndTurn(regardless):
                self._end_turn(regardless)
                return []
            case commands.MakeGesture() | commands.Propose() | commands.Answer():
                return negotiate(self, command) or [_unconfirmed(command)]
            case commands.UnitCommand():
                return self._order_unit(command)
        return self._carry_out(command)

    def _carry_out(self, command: commands.Command) -> list[Notice]:
        if isinstance(command, commands.Perform) and not self.ask("is_named", bool, command.unit):
            self.send(command, "name_band")
            self.confirm(lambda: self.ask("is_named", bool, command.unit))
        popups = self.check(command)
        receipt = receipt_for(self, command)
        self.send(command, may_be_covered=bool(popups))
        return self.confirm(receipt) or [_unconfirmed(command)]

    def rest_idle_units(self) -> list[Notice]:
        """In one order, however large the army."""
        self._require_turn()
        holds = self.ask("rests", list[commands.Hold], tuple(unit.id for unit in self.units() if unit.idle))
        receipts = [receipt_for(self, hold) for hold in holds]
        if holds:
            self.send(holds, "hold_each")
            self.confirm(lambda: all(receipt() for receipt in receipts))
        shown = zip(holds, (receipt() for receipt in receipts), strict=True)
        return [told[0] if told else Notice("unconfirmed", f"{hold.stance} for {hold.unit}") for hold, told in shown]

    # Errands, which the game does not have: the unit is sent walking, and given its order when it arrives

    def _order_unit(self, command: commands.UnitCommand) -> list[Notice]:
        unit = self.unit(command.unit)
        spot = self._spot(unit, command) if isinstance(command, Errand) else unit.at
        first = command if spot == unit.at else commands.Move(unit.id, spot)
        if unit.order in ("sleep", "skip") and unit.moves and self.obstacle(first):
            self._wake(unit)
        notices = self._carry_out(first)
        self.errands.pop(unit.id, None)
        if spot != unit.at or (
            isinstance(command, commands.SendSpy) and command.mission and notices[0].kind != "spy_began"
        ):
            self.errands[unit.id] = command
            notices += self._run_errand(unit.id)
        return notices

    def _wake(self, unit: OwnUnit) -> None:
        """The game gives most orders only to a unit that is awake."""
        with suppress(Illegal):
            self.send({"unit": unit.id}, "wake")
            self.confirm(lambda: self.unit(unit.id).order is None)

    def _spot(self, unit: OwnUnit, errand: Errand) -> int:
        """Where the unit must stand."""
        if errand.at is None:
            return unit.at
        if isinstance(errand, commands.Activate | commands.Perform):
            stages = (place for place, city in self.stages(unit.id).items() if errand.at in (place, city))
            if (stage := next(stages, None)) is None:
                raise Illegal("It has no place to act in that city.")
            return stage
        if isinstance(errand, commands.Preach):
            around = sorted(self.grid.within(errand.at, 1), key=lambda place: self.grid.distance(unit.at, place))
            return next((place for place in around if place == unit.at or self.way(unit.id, place)), errand.at)
        return errand.at

    def _run_errand(self, unit_id: int) -> list[Notice]:
        unit, errand = next((unit for unit in self.units() if unit.id == unit_id), None), self.errands[unit_id]
        if unit and (unit.order in ("move", "spy") or not unit.moves):
            return []
        del self.errands[unit_id]
        if unit is None:
            return []
        try:
            if isinstance(errand, Errand) and self._spot(unit, errand) != unit.at:
                raise Illegal("It stopped short of its goal.")
            return self._carry_out(errand)
        except Illegal as refusal:
            return [Notice("order_ended", str(refusal), at=unit.at, unit=unit.id)]

    def run_errands(self) -> list[Notice]:
        notices = [notice for unit in list(self.errands) for notice in self._run_errand(unit)]
        self.log += notices
        return notices

    # Ending the turn

    def notifications(self) -> list[Notification]:
        return self.ask("notifications", list[Notification])

    def is_asked(self) -> bool:
        """Whether the game waits for an answer, even if it is not our turn."""
        self.forget()
        return bool(self.proposals()) or self.session().waits

    def blockers(self) -> list[Blocker]:
        session, status = self.session(), self.bridge.status()
        if status.our_turn and status.turn > self.turn:
            return []  # Those of the next turn are told when the record reaches it.
        waiting = [Blocker("proposal", other=each.sender, proposal=each.kind) for each in self.proposals()]
        is_due = session.next_session == self.turn and session.agenda and session.ballot is None and status.our_turn
        waiting += [Blocker("congress")] * bool(session.waits or is_due)
        return [*waiting, *self._chores()] if status.our_turn and not self.is_paused else waiting

    def _chores(self) -> Iterator[Blocker]:
        prompts, cities = [each for each in self.notifications() if each.blocking], self.cities()
        for tree in ("tech", "civic"):
            if cities and self.studies(tree).open and not self.studies(tree).plan:
                yield Blocker(tree)
        yield from (Blocker("captured_city", city.id) for city in cities if city.fates)
        yield from (Blocker("production", city.id) for city in cities if not city.queue and not city.fates)
        if any(each.blocking == "FILL_CIVIC_SLOT" for each in prompts) and self._has_a_card_to_slot():
            yield Blocker("policy")
        if self.era().dedications_left:
            yield Blocker("dedication")
        handled = () if self.was_refused else [name for names in BLOCKERS.values() for name in names]
        yield from (Blocker("named", words=each.text) for each in prompts if each.blocking not in handled)
        yield from (Blocker("named", words=f"the popup {name}") for name in self.bridge.status().popups)

    def _has_a_card_to_slot(self) -> bool:
        politics = self.politics()
        spare = {self.rules.policies[card].slot for card in set(politics.cards) - {card for _, card in politics.slots}}
        return any(spare and kind in (*spare, "WILDCARD") for kind, card in politics.slots if card is None)

    def _end_turn(self, regardless: bool) -> None:
        """It may be asked for again while the others move, and then sends nothing."""
        for blocker in self.blockers() if regardless else ():
            with suppress(Illegal):
                if blocker.proposal and blocker.other is not None:
                    leave(self, blocker.other)  # To say no to some warnings is to declare war.
                elif blocker.kind == "captured_city" and blocker.city is not None:
                    self.do(commands.DecideFate(blocker.city, "keep"))
                elif blocker.kind == "congress":
                    self.do(commands.QueueVotes(()))
        self.end_is_confirmed = False
        status = self.bridge.status()
        if status.our_turn and status.turn == self.turn:
            self.send({}, "tidy_up")
            self.confirm(lambda: True)
            self.on_ending()
            with suppress(Illegal):
                self.send({"turn": self.turn}, "end_turn")
            self.end_is_confirmed = bool(until(self._has_ended, limits.CONFIRM_SECONDS))

    def _has_ended(self) -> bool:
        pulse = self.bridge.pulse()
        return pulse.turn > self.turn or not pulse.active or pulse.over


def _unconfirmed(command: commands.Command) -> Notice:
    return Notice("unconfirmed", snake_case(type(command).__name__))
