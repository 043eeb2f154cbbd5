"""The calls through which a game played elsewhere enters a record. They take the same steps as play does."""

from collections.abc import Iterator

from msgspec import Struct, field

from longgame.core.errors import Illegal, LongGameError
from longgame.core.events import EVERYONE, NOBODY
from longgame.core.game import Reply
from longgame.core.tools import Tool
from longgame.games.diplomacy.course import Course, captures
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.events import ArchiveNoted, Ending
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.memory import Jottings
from longgame.games.diplomacy.press import Letter
from longgame.games.diplomacy.reading import Reader
from longgame.games.diplomacy.tools import Promise
from longgame.games.diplomacy.wording import named


class SavedLetter(Struct, omit_defaults=True):
    sender: str
    to: str
    text: str
    round: int = 0
    promises: list[Promise] = []


class EnterPhase(Tool):
    """A saved phase. It is played if `following`, the file's next position, is given. No player sees `remarks`."""

    name = "enter_phase"

    letters: list[SavedLetter] = field(default_factory=list)
    jottings: dict[str, Jottings] = field(default_factory=dict)
    orders: dict[str, list[str]] = field(default_factory=dict)
    votes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    following: Layout | None = None
    ending: Ending | None = None


ARCHIVE_TOOLS = (EnterPhase,)


def enter(course: Course, call: Tool) -> Reply:
    if not isinstance(call, EnterPhase):
        raise Illegal(f"A saved game has no use for `{call.name}`.")
    phase, letters = course.phase, [_letter(course, saved) for saved in call.letters]
    try:
        following = call.following.board() if call.following else None
    except LongGameError as error:
        raise Illegal(str(error)) from None

    course.deliver(letters)
    for remark in call.remarks:
        course.emit(ArchiveNoted(NOBODY, phase, remark))
    for power in POWERS:
        if power in call.jottings:
            course.remember(power, call.jottings[power])
        if power in call.votes:
            course.vote(power)
    if following is None:
        course.shelve(call.orders)
    else:
        if differences := list(_differences(course.adjudicate(call.orders), following)):
            page = course.state.page
            page.correction = f"The saved game departs from these rules, and is followed. {' '.join(differences)}"
            course.emit(ArchiveNoted(EVERYONE, phase, page.correction))
        course.move_on(following)
    if call.ending:
        course.end(call.ending)
    elif following:
        course.state.turn += 1
        course.begin_phase()
    return Reply(f"Entered {phase}.")


def _letter(course: Course, saved: SavedLetter) -> Letter:
    reader = Reader(course.state, saved.sender)
    if saved.promises and not course.state.page.is_movement:
        raise Illegal(f"A message of {named(saved.sender)} has promises, which only a movement phase can have.")
    pledges = reader.pledges(saved.to, saved.promises)
    if reader.refused:
        raise Illegal(reader.refused[0].text())
    return Letter(saved.sender, saved.to, saved.round, saved.text, pledges)


def _differences(ours: Board, saved: Board) -> Iterator[str]:
    """How the file's next position differs from that of these rules."""
    if saved.phase != ours.phase and not saved.is_over:
        yield f"It has the phase {saved.name} where these rules go on to {ours.name}."
    for board, other, where in ((saved, ours, "It has"), (ours, saved, "It lacks")):
        if units := sorted(_pieces(board) - _pieces(other)):
            yield f"{where} {', '.join(units)}."
    # Centres change hands a phase later in a game that stops for a retreat that no one can make.
    if (saved.phase == ours.phase or saved.is_over) and (taken := captures(ours, saved)):
        yield f"In it, {'; '.join(map(str, taken))}."
    for province, fugitive in saved.dislodged.items():
        allowed = ours.dislodged[province].retreats if province in ours.dislodged else ()
        if fugitive.retreats != allowed:
            offered, allowed_text = (" or ".join(places) or "nowhere" for places in (fugitive.retreats, allowed))
            yield f"It lets {fugitive.unit} retreat to {offered}, and these rules to {allowed_text}."


def _pieces(board: Board) -> set[str]:
    return {f"{named(power)}'s {unit}" for power in POWERS for unit in board.units_of(power)}
