"""The public `Board`: a position that can be saved, loaded and played on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

from longgame.core.errors import BadInput
from longgame.games.diplomacy.engine.adjustments import resolve_adjustments
from longgame.games.diplomacy.engine.errors import GameOver
from longgame.games.diplomacy.engine.geography import CENTERS, OPENING, POWERS, power_named
from longgame.games.diplomacy.engine.movement import Battle
from longgame.games.diplomacy.engine.orders import Build, Disband, Order, Retreat
from longgame.games.diplomacy.engine.phases import COMPLETED, Phase, Season, Step
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.engine.report import MovementReport
from longgame.games.diplomacy.engine.results import Outcome, Result
from longgame.games.diplomacy.engine.retreats import resolve_retreats, retreat_options
from longgame.games.diplomacy.engine.state import read_state, write_state
from longgame.games.diplomacy.engine.units import Dislodged, Unit
from longgame.games.diplomacy.notation.sheet import Written, read_orders

Report = Callable[[], Iterable[Result]]
"""Results are put into words only when someone asks, which a search never does."""

_OPENING = read_state({"units": OPENING})


class Board(Position):
    """An immutable position in a game of Diplomacy. `Board()` is Spring 1901.

    >>> board = Board().resolve({"france": ["A PAR - BUR"], "germany": ["Munich to Burgundy"]})
    >>> board.name
    'F1901M'
    >>> [str(result) for result in board.results if not result.succeeded]
    ['A PAR - BUR: bounced with A MUN', 'A MUN - BUR: bounced with A PAR']

    Boards are equal when their phase, units, centres and retreats are. They can be hashed, copied and pickled.
    """

    __slots__ = ("_refused", "_report", "_results")

    def __init__(self) -> None:
        self._set_up(_OPENING)

    def _set_up(self, position: Position) -> None:
        super().__init__(position.phase, position.units, position.occupiers, position.centers, position.dislodged)
        self._refused: Sequence[Result] = ()
        self._report: Report = tuple
        self._results: tuple[Result, ...] | None = None

    @classmethod
    def from_dict(cls, state: Mapping[str, Any]) -> "Board":
        """The board for the `state` of a saved game, or for what `to_dict` gave. Raises `InvalidState`."""
        board = cls.__new__(cls)
        board._set_up(read_state(state))
        return board

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON-compatible data: `name`, `units`, `centers` and `retreats`."""
        return write_state(self)

    def __repr__(self) -> str:
        state = self.to_dict()
        for field in ("units", "centers", "retreats"):
            state[field] = {power: entry for power, entry in state[field].items() if entry}
        return f"{type(self).__name__}.from_dict({state})"

    def __str__(self) -> str:
        state = self.to_dict()
        lines = [self.phase.title]
        for power in POWERS:
            if power not in self.eliminated:
                units, centers = state["units"][power.upper()], state["centers"][power.upper()]
                lines.append(
                    f"{power.title()}: {', '.join(units) or 'no units'}; owns {' '.join(centers) or 'nothing'}"
                )
        return "\n".join(lines)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).from_dict, (self.to_dict(),), (None, {"_results": self.results})

    @property
    def results(self) -> tuple[Result, ...]:
        """What came of the orders that led to this board, power by power. Empty for a new or loaded board.

        There is a result for each order that was refused, and for each unit that needed an order and got none.
        """
        if self._results is None:
            results = [*self._refused, *self._report()]
            self._results = tuple(sorted(results, key=lambda result: POWERS.index(result.power)))
        return self._results

    def resolve(self, orders: Mapping[str, Written]) -> "Board":
        """Adjudicate the phase, and return the board at the next one in which someone has a choice.

        Orders are typed, or text in any notation that `read_orders` knows. One that is malformed, ambiguous or illegal
        has no effect, and is among the new board's `results` with the reason. Raises `UnknownName` for a key that is
        no power, and `GameOver` after the end.
        """
        if self.is_over:
            raise GameOver("The game is over, so there is no phase to resolve.")
        if not isinstance(orders, Mapping):
            raise BadInput('Orders are a dict from power to its orders, such as {"france": ["A PAR - BUR"]}.')
        accepted: dict[str, list[Order]] = {}
        refused = []
        for name, written in orders.items():
            power = power_named(name)
            if power in accepted:
                raise BadInput(f"{power.title()} is named twice among the orders. Give its orders in one list.")
            sheet = read_orders(self, power, written)
            accepted[power] = sheet.orders
            for error in sheet.refused:
                refused.append(Result(self._phase, power, None, Outcome.REFUSED, error.advice, written=error.text))
        if self._phase.step is Step.MOVEMENT:
            board = self._after_movement([*chain(*accepted.values())])
        elif self._phase.step is Step.RETREATS:
            board = self._after_retreats([*chain(*accepted.values())])
        else:
            board = self._after_adjustments(accepted)
        board._refused = refused
        return board

    def _after_movement(self, orders: list[Order]) -> "Board":
        battle = Battle(self._occupiers, orders)
        units, occupiers = self._units.copy(), self._occupiers.copy()
        for origin in battle.moved:
            del units[origin]
        for origin, move in battle.moved.items():
            unit = move.unit.at(move.destination)
            units[unit.province], occupiers[unit.province] = unit, self._occupiers[origin]
        dislodged = {}
        for province in battle.dislodged:
            if options := retreat_options(self._units[province], battle, units):
                dislodged[province] = Dislodged(self._occupiers[province], self._units[province], options)
        report = MovementReport(self._phase, self._units, orders, battle, dislodged).results
        if dislodged:
            phase = Phase(self._phase.season, self._phase.year, Step.RETREATS)
            return self._next(phase, units, occupiers, report, dislodged)
        return self._end_season(units, occupiers, report)

    def _after_retreats(self, orders: list[Order]) -> "Board":
        results = resolve_retreats(self._phase, self._dislodged, orders)
        units, occupiers = self._units.copy(), self._occupiers.copy()
        for result in results:
            if isinstance(result.order, Retreat) and result.succeeded:
                unit = result.order.unit.at(result.order.destination)
                units[unit.province], occupiers[unit.province] = unit, result.power
        return self._end_season(units, occupiers, partial(tuple, results))

    def _after_adjustments(self, orders: Mapping[str, list[Order]]) -> "Board":
        results = [
            result
            for power in self._adjustments()
            for result in resolve_adjustments(self, power, orders.get(power, ()))
        ]
        units, occupiers = self._units.copy(), self._occupiers.copy()
        for result in results:
            if isinstance(result.order, Build):
                unit = result.order.unit
                units[unit.province], occupiers[unit.province] = unit, result.power
            elif isinstance(result.order, Disband):
                del units[result.order.unit.province]
        spring = Phase(Season.SPRING, self._phase.year + 1, Step.MOVEMENT)
        return self._next(spring, units, occupiers, partial(tuple, results))

    def _end_season(self, units: dict[str, Unit], occupiers: dict[str, str], report: Report) -> "Board":
        """After the fall, centres change hands. Then the game is won, or winter comes if anyone must adjust."""
        year = self._phase.year
        if self._phase.season is Season.SPRING:
            return self._next(Phase(Season.FALL, year, Step.MOVEMENT), units, occupiers, report)
        board = self._next(Phase(Season.WINTER, year, Step.ADJUSTMENTS), units, occupiers, report)
        board._centers = centers = {}
        for center in CENTERS:
            if owner := board._occupiers.get(center) or self._centers.get(center):
                centers[center] = owner
        if board._solo():
            board._phase = COMPLETED
        elif not board._adjustments():
            board._phase = Phase(Season.SPRING, year + 1, Step.MOVEMENT)
        return board

    def _next(
        self,
        phase: Phase,
        units: dict[str, Unit],
        occupiers: dict[str, str],
        report: Report,
        dislodged: Mapping[str, Dislodged] | None = None,
    ) -> "Board":
        board = type(self).__new__(type(self))
        Position.__init__(board, phase, units, occupiers, self._centers, dislodged or {})
        board._report, board._results = report, None
        return board
