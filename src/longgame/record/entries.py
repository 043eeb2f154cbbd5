"""The entries of a match's record."""

from typing import Annotated, Any, Final, Literal, TypeVar

from msgspec import Meta, Struct

from longgame.core.events import Audience, hears
from longgame.core.game import Data, Standing
from longgame.core.tools import Declaration
from longgame.record.base import Entry, SeatEntry
from longgame.record.commentary import Commentary, Headline
from longgame.record.requests import Answered, Failed, ModelOptions, Sent
from longgame.record.warding import Committed, Disposed, Proved, Verdict, Warding

FORMAT: Final = 1

Fault = Literal["unreadable", "illegal", "cut_off", "refused"]
Replies = Literal["tools", "json"]


class SeatOptions(ModelOptions, kw_only=True):
    persona: Annotated[str, Meta(max_length=20_000, description="Who the player is told it is.")] | None = None
    playbook: Annotated[str | None, Meta(description="A file of advice in place of the game's own, or none.")] = None
    replies: Annotated[Replies | None, Meta(description="Tool calls or JSON replies. Found out if not given.")] = None
    diary: Annotated[bool | None, Meta(description="Off takes the diary out of the seat's tools.")] = None
    takes: Annotated[int, Meta(ge=1, le=1000, description="How often a cmd: player may be started.")] | None = None


class Seating(Struct, omit_defaults=True):
    """Who holds a seat. `options.playbook` is the text itself. `redacted` says that `player` lost its credentials."""

    player: str
    options: SeatOptions
    redacted: bool = False
    warden: Warding | None = None


class _Covered(Entry, kw_only=True):
    commentator: Seating | None = None
    """The model that writes the headlines, if one does."""


class Setup(_Covered):
    """The terms on which the match goes on from here."""

    release: str
    settings: Data
    seats: dict[str, Seating]
    anonymous: bool
    budget: float


class Start(Setup):
    """The first entry. `source` names the format of an imported game.

    With `external`, another program answered the calls, so they cannot be replayed. If imported, its `rules` are 0.
    """

    format: int
    game: str
    rules: int
    seed: int
    source: str | None = None
    external: bool = False


class Fork(Setup):
    """All that stands before this was copied from the match named `parent`. Spending starts again from nothing."""

    parent: str
    turn: int


class Resume(Setup):
    pass


SetupT = TypeVar("SetupT", bound=Setup)


def restated(setup: Setup, kind: type[SetupT], **more: Any) -> SetupT:
    """The same terms as an entry of another kind."""
    terms = {name: getattr(setup, name) for name in Setup.__struct_fields__ if name != "time"}
    return kind(**terms | more)


class Outcome(Entry):
    """Why play stopped, and how things stood. `digest` is that of the game's state."""

    reason: str
    turns: int
    standings: list[Standing]
    digest: str


class Pause(Outcome):
    pass


class End(Outcome):
    pass


class Prompt(SeatEntry):
    """The fixed prefix of the seat's requests from here on, or the instructions of an outside player."""

    text: str
    tools: list[Declaration]
    replies: Replies = "tools"


class Briefed(SeatEntry):
    """The seat was given a brief. A model's conversation starts again at each full one.

    `recap` goes before the brief, and carries the last exchange over a restart in the middle of a decision.
    """

    text: str
    full: bool
    chapter: int
    recap: str = ""


class Called(SeatEntry):
    """A tool call and the game's answer. With `applied` false the game refused it whole and did not change.

    With `warden` it was the seat's warden that answered, and the game never saw the call: a gate call is `blocked`,
    and a call to one of the warden's own tools is `answered` or `declined`. None of these is a fault.

    A gate call that was sent along with a look has `unread`: how many of the calls that the game had just taken from
    the seat were still without an answer when it was sent.
    """

    tool: str
    arguments: Any
    result: str
    applied: bool = True
    closes: bool = False
    fault: Fault | None = None
    fallback: bool = False
    warden: Literal["blocked", "answered", "declined"] | None = None
    unread: int = 0


class Rejected(SeatEntry):
    """A model's reply held no call that could be tried, and it was told why."""

    fault: Fault
    feedback: str


class Launched(SeatEntry):
    """The seat's agent program is started. Takes count from 1."""

    take: int


class Exited(SeatEntry):
    """A take ended before the match did. `status` is the program's exit status, or None if it was stopped as silent."""

    take: int
    status: int | None
    calls: int
    seconds: float


class Happened(Entry):
    """An event of the game."""

    event: str
    audience: Audience
    text: str
    data: Data


class Frame(Entry):
    """The board at the start of a turn, and once more at the end of the game.

    `headline` is a template's, for the public events since the last frame.
    """

    turn: int
    name: str
    board: Data
    headline: str = ""


class Snapshot(Entry):
    state: Data


MatchEntry = (
    Start | Fork | Resume | Pause | End | Prompt | Briefed | Sent | Failed | Answered | Called | Rejected | Happened
) | (Launched | Exited | Frame | Snapshot | Verdict | Committed | Proved | Disposed | Commentary | Headline)


def known_to(entry: Entry, role: str) -> bool:
    """Whether the seat saw the entry. Whatever names no audience is hidden."""
    if isinstance(entry, Happened):
        return hears(entry.audience, role)
    if isinstance(entry, Verdict) and entry.outcome not in ("blocked", "reminded"):
        return False
    return isinstance(entry, SeatEntry) and entry.role == role
