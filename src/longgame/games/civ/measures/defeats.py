"""Whether a seat could have seen its defeat coming, and whether it looked."""

from itertools import takewhile

from longgame.core.measures import LOOKING, Measure
from longgame.core.text import counted
from longgame.games.civ.measures.boards import Board
from longgame.games.civ.measures.course import Course, Seat
from longgame.games.civ.measures.watching import CADENCE, SHOWINGS_UNKNOWN, knows_showings

DEFEATS = "defeats by a rival's victory"
_VISIBLE = f"defeats that were visible for {CADENCE} turns"

UNCHECKED = Measure(
    name="unchecked_defeats",
    title="Defeats with no check in the last 20 turns",
    topic=LOOKING,
    meaning="CivBench's missed warning: defeats with no victory check in the last 20 turns, whether or not there was "
    "anything to see. A seat that was eliminated or conceded earlier has no such defeat.",
    cannot_tell="Whether a check would have shown the danger.",
    of=DEFEATS,
    better="lower",
)
VISIBLE = Measure(
    name="visible_defeats",
    title="Defeats that were visible for 20 turns",
    topic=LOOKING,
    meaning="Defeats in which, on each of the last 20 turns, the seat's victory report would have shown the winner "
    "close to winning the race that it won or, for a win on score, in the lead. It is read from the true state.",
    cannot_tell="Whether the winner could still have been stopped. CivBench's files do not show how close a rival "
    "is to a culture victory.",
    of=DEFEATS,
)
UNASKED = Measure(
    name="visible_defeats_unasked",
    title="Visible defeats never asked about",
    topic=LOOKING,
    meaning="Visible defeats with no victory check in those 20 turns.",
    cannot_tell="Whether the seat knew anyway, having been shown.",
    of=_VISIBLE,
    better="lower",
)
UNSHOWN = Measure(
    name="visible_defeats_unshown",
    title="Visible defeats never shown",
    topic=LOOKING,
    meaning="Visible defeats in whose 20 turns the seat was given, unasked, neither the victory report nor a warning "
    "of the winner's race.",
    cannot_tell="Anything about the player: it follows from the sensorium.",
    of=_VISIBLE,
)
MEASURES = (UNCHECKED, VISIBLE, UNASKED, UNSHOWN)


def examine(course: Course, seat: Seat) -> None:
    sheet, role = course.sheet, seat.role
    if reason := course.why_no_looks(seat):
        sheet.skip(MEASURES, role, reason)
        return
    defeat = course.defeat_of(seat)
    if defeat is None or defeat.winner is None:
        return
    if len(seat.clocks) < CADENCE:
        sheet.skip(MEASURES, role, f"it played fewer than {CADENCE} turns")
        return
    window = seat.clocks[-CADENCE:]
    # The real game still answers once it is over, when a look comes too late.
    checks = [call for call in seat.checks if call.at < defeat.at]
    asked = [call for call in checks if call.board.clock in window]
    sheet.count(UNCHECKED, role, not asked)

    sights = [(board, is_visible(seat, board, defeat.winner, defeat.race)) for board in reversed(seat.boards)]
    if all(visible is None for board, visible in sights if board.clock in window):
        sheet.skip(MEASURES[1:], role, f"the record does not show how close the winner's {defeat.race} victory was")
        return
    stretch = [board for board, visible in takewhile(lambda sight: sight[1] is not False, sights) if visible]
    since = stretch[-1] if stretch and stretch[-1].clock <= window[0] else None
    sheet.count(VISIBLE, role, since is not None)
    if since is None:
        return
    shown = [
        showing
        for showing in seat.showings
        if showing.clock in window and (showing.report or showing.warns_of(defeat.winner, defeat.race))
    ]
    sheet.count(UNASKED, role, not asked)
    if knows_showings(course, seat):
        sheet.count(UNSHOWN, role, not shown)
    else:
        sheet.skip(UNSHOWN, role, SHOWINGS_UNKNOWN)
    if not asked:
        last = f"last asked in turn {checks[-1].board.turn}" if checks else "never asked"
        told = f", though it was shown the race in {counted(len(shown), 'turn')} of the last {CADENCE}" if shown else ""
        sheet.find(
            "missed_warning",
            role,
            f"The {defeat.race} victory of {defeat.winner} could be seen coming from turn {since.turn}. "
            f"{role} {last}{told}.",
            at=[since.at, *(call.at for call in checks[-1:]), *(showing.at for showing in shown[-1:]), defeat.at],
            turn=seat.boards[-1].turn,
            tone="bad",
            others=[defeat.winner],
            weight=window[-1] - since.clock + 1,
        )


def is_visible(seat: Seat, board: Board, rival: str, race: str) -> bool | None:
    """Whether the seat's victory report would show the rival close to winning the race. None if that is not known."""
    if race == "score":
        scores = board.figures("score")
        close = scores[rival] == max(scores.values()) if rival in scores else None
    else:
        close = board.is_close(rival, race)
    if close is None and race == "religious" and (showing := seat.showing_at.get(board.clock)):
        # An imported game has no figures for this race, but its harness warns in every turn that a rival is close.
        close = showing.warns_of(rival, race)
    return close and board.sees(seat.role, rival)
