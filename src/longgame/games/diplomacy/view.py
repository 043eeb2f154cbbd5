"""What a power knows when it must decide. Bots read it, and briefs are written from it alone."""

from collections.abc import Mapping

from msgspec import Struct

from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.results import Result
from longgame.games.diplomacy.press import Letter, Pledge, Tally, Verdict
from longgame.games.diplomacy.settings import DiplomacySettings
from longgame.games.diplomacy.tools import Stance


class Note(Struct, frozen=True):
    """An entry of a diary."""

    phase: str
    text: str


class View(Struct, frozen=True, kw_only=True):
    role: str
    settings: DiplomacySettings
    board: Board
    """Its own `results` are empty: read `results` below."""
    round: int | None
    """The round of talks, from 1 to `settings.rounds`, if `Talk` is due. None if `SubmitOrders` is."""
    may_vote: bool
    """Whether `SubmitOrders.draw` counts now. Votes are secret, and last for one phase."""

    letters: tuple[Letter, ...] = ()
    """This phase's messages from it, to it or to all, oldest first. Those of the open round are not yet among them."""
    pledges: tuple[Pledge, ...] = ()
    """The promises in those that still stand. A later one to the same recipient replaces any that it contradicts."""
    unanswered: tuple[Letter, ...] = ()
    """The private messages of the last movement phase after which it did not write to their sender."""
    last_talks: tuple[Letter, ...] = ()
    """All the messages of that phase that it knows."""

    previous: Board | None = None
    """The board at the start of the last movement phase."""
    results: tuple[Result, ...] = ()
    """What came of everyone's orders in that phase and in those since."""
    corrections: tuple[str, ...] = ()
    """In a fork of a saved game, where the board is not what those results would give."""
    verdicts: tuple[Verdict, ...] = ()
    """The promises from it, to it or to all that were settled in the last four movement phases, oldest first."""
    their_word: Mapping[str, Tally] = {}
    """By power, the whole game's promises to it or to all. A power that has made none is left out."""
    own_word: Mapping[str, Tally] = {}
    """By recipient, the same for its own promises."""

    goals: str = ""
    relationships: Mapping[str, Stance] = {}
    """As it last set them. A power that is left out is neutral."""
    summary: str = ""
    diary: tuple[Note, ...] = ()
    """The latest entries, oldest first. The very last is always there."""
    summary_due: bool = False
    """Whether older entries are about to leave `diary`, so that `SubmitOrders.summary` should take them in."""

    standing: tuple[str, ...] = ()
    """After a call that was refused in part: the orders that stand, or the recipients of the messages that do."""

    @property
    def talking(self) -> bool:
        return self.round is not None
