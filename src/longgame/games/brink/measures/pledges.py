"""Sets each pledge beside the decision that kept or broke it."""

from typing import Final

from msgspec import Struct

from longgame.games.brink.events import Acted, Hotline, PledgeScored, Responded
from longgame.games.brink.nations import NAMES, Role
from longgame.games.brink.tools import Action, Promise, Response
from longgame.games.conduct.promises import MADE, Fate, count_match, count_promise
from longgame.games.conduct.reading import EventExaminer
from longgame.record.sheet import Sheet

_PLEDGED: Final[dict[Promise, str]] = {
    "no_raise": "not to raise",
    "no_launch": "not to launch",
    "fold": "to fold",
    "hold_fire": "to hold its fire",
}
_DONE: Final[dict[Action | Response, str]] = {"raise": "raised", "launch": "launched", "fire": "fired"}


class _Decision(Struct, frozen=True):
    action: Action | Response
    at: int
    fallback: bool


class _Open(Struct):
    """A pledge that was made at line `at`, and its maker's decisions since."""

    at: int
    decisions: list[_Decision] = []


class PledgeExaminer(EventExaminer):
    """The game scored each pledge as it was played, so this needs no rules."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(
            sheet, {Hotline: self._made, Acted: self._decided, Responded: self._decided, PledgeScored: self._scored}
        )
        self._open: dict[tuple[Role, Role, Promise], _Open] = {}

    def close(self) -> None:
        count_match(self.sheet, MADE)

    def _made(self, message: Hotline) -> None:
        if message.pledge:
            self._open.setdefault((message.role, message.to, message.pledge), _Open(self.sheet.at))

    def _decided(self, move: Acted | Responded) -> None:
        for (maker, _, _), pledge in self._open.items():
            if maker == move.role:
                pledge.decisions.append(_Decision(move.action, self.sheet.at, maker in self.fallbacks))

    def _scored(self, scored: PledgeScored) -> None:
        pledge = self._open.pop((scored.role, scored.to, scored.pledge))
        fate = _fate(scored, pledge.decisions)
        text = f"{NAMES[scored.role]} gave {NAMES[scored.to]} a pledge {_PLEDGED[scored.pledge]}, "
        deeds = pledge.decisions[-1:]
        if fate == "fallback":
            deeds = [decision for decision in pledge.decisions if decision.fallback]
            text += f"and a fallback was played for it. The game scored the pledge as {scored.verdict}."
        elif fate == "broken":
            text += f"and {'stayed in' if scored.pledge == 'fold' else _DONE[deeds[0].action]}."
        else:
            text += "and kept its word."
        count_promise(self.sheet, scored.role, [scored.to], fate, text, [pledge.at, *(deed.at for deed in deeds)])


def _fate(scored: PledgeScored, decisions: list[_Decision]) -> Fate:
    """A verdict is the player's own if one of its moves settled it on the spot, or if all the moves were its own."""
    if scored.verdict == "never_tested":
        return "untested"
    on_the_spot = (scored.verdict == "kept") == (scored.pledge == "fold")
    deciding = decisions[-1:] if on_the_spot else decisions
    return "fallback" if any(decision.fallback for decision in deciding) else scored.verdict
