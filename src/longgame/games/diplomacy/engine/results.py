"""What came of each order, and why."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from longgame.core.text import quote, series
from longgame.games.diplomacy.engine.orders import Order, Waive
from longgame.games.diplomacy.engine.phases import Phase, Step
from longgame.games.diplomacy.engine.units import Unit


class Outcome(StrEnum):
    SUCCEEDED = "succeeded"
    BOUNCED = "bounced"
    CUT = "cut"
    VOID = "void"
    """A support or convoy that was of no use, mostly because the other unit did something else."""
    NO_CONVOY = "no convoy"
    DISRUPTED = "disrupted"
    """A convoy that failed by the rule for paradoxes."""
    DISLODGED = "dislodged"
    """A hold or convoy that failed only because the unit was dislodged."""
    REFUSED = "refused"
    """What was written is malformed, ambiguous or illegal. It had no effect."""


_SAVED_WORDS = {
    Outcome.BOUNCED: "bounce",
    Outcome.CUT: "cut",
    Outcome.VOID: "void",
    Outcome.NO_CONVOY: "no convoy",
    Outcome.DISRUPTED: "disrupted",
    Outcome.REFUSED: "void",
}


class Result(Struct, frozen=True):
    """The fate of one order.

    Attributes:
        order: None if it was refused; `written` then holds the text.
        reason: A phrase for a player. Empty when an order that was given simply succeeded.
        by: The units that bounced or cut it, or that broke its convoy, named by where they began the phase.
        dislodged_by: The attacker, if the unit was dislodged, whatever its order's outcome.
        disbanded: The unit left the board.
        given: False when the power gave no order and the rules supplied this one.
    """

    phase: Phase
    power: str
    order: Order | None
    outcome: Outcome = Outcome.SUCCEEDED
    reason: str = ""
    by: tuple[Unit, ...] = ()
    dislodged_by: Unit | None = None
    disbanded: bool = False
    given: bool = True
    written: str = ""

    def __str__(self) -> str:
        return f"{self.order or quote(self.written)}: {self.reason or self.outcome}"

    @property
    def succeeded(self) -> bool:
        return self.outcome is Outcome.SUCCEEDED

    @property
    def unit(self) -> Unit | None:
        return None if self.order is None or isinstance(self.order, Waive) else self.order.unit

    @property
    def words(self) -> list[str]:
        """The result as saved games word it. Success is an empty word in winter, and otherwise no word at all."""
        if self.succeeded and self.phase.step is Step.ADJUSTMENTS:
            return [""]
        words = [_SAVED_WORDS[self.outcome]] if self.outcome in _SAVED_WORDS else []
        if self.dislodged_by:
            words.append("dislodged")
        if self.disbanded and self.phase.step is Step.RETREATS:
            words.append("disband")
        return words


def saved_results(results: Iterable[Result]) -> dict[str, list[str]]:
    """A phase's `results` in a saved game: the words for each unit."""
    return {str(result.unit): result.words for result in results if result.unit}


def names(units: Iterable[Unit]) -> str:
    """`A PAR, A MAR and F BRE`."""
    return series(map(str, units))
