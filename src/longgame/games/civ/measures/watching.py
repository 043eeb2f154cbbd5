"""How often a seat stepped back to look at the whole game."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from longgame.core.measures import LOOKING, Chart, Measure
from longgame.games.civ.measures.calls import ADDITIONS, MANAGEMENT, MONITORING, VICTORY_MONITORING, Call
from longgame.games.civ.measures.course import Course, Seat

CADENCE = 20
"""The playbook asks for a victory check this often."""

MONITORING_RATE = Measure(
    name="monitoring_rate",
    title="Proactive monitoring rate",
    topic=LOOKING,
    meaning="CivBench's PMR: calls of its eight monitoring tools (victory progress, religion spread, strategic map, "
    "global settle advisor, empire resources, great people, World Congress, trade routes), over all calls but those "
    "for the diary, saves and tools that CivBench lacks. Each order in an `order_units` is one call.",
    cannot_tell="Whether the reply was read, or had been shown anyway. It falls as a player moves more units, and "
    "rules version 1 and `tools=core` list only some of the eight.",
    of="calls",
    by_match=True,
)
VICTORY_MONITORING_RATE = Measure(
    name="victory_monitoring_rate",
    title="Victory monitoring rate",
    topic=LOOKING,
    meaning="Calls of `get_victory_progress` and `get_religion_spread`, over the same calls as the monitoring rate.",
    cannot_tell="Whether the checks were spread over the game.",
    of="calls",
    by_match=True,
)
VICTORY_CHECKS = Measure(
    name="victory_checks",
    title="Victory checks",
    topic=LOOKING,
    meaning="Calls of `get_victory_progress` that were answered.",
    cannot_tell="Whether a warden forced them. A longer game has more.",
    form="rate",
)
CHECK_GAP = Measure(
    name="victory_check_gap",
    title="Turns between victory checks",
    topic=LOOKING,
    meaning="The mean gap between one turn with a victory check and the next.",
    cannot_tell="How long it went before its first check and after its last.",
    form="rate",
    of="two turns with victory checks",
    better="lower",
)
LONGEST_UNASKED = Measure(
    name="longest_unasked",
    title="Longest spell without asking",
    topic=LOOKING,
    meaning="The most turns without a victory check, counting from the seat's first turn and up to its last.",
    cannot_tell="Whether anything worth seeing happened in them.",
    form="rate",
    better="lower",
)
LONGEST_UNINFORMED = Measure(
    name="longest_uninformed",
    title="Longest spell without asking or being shown",
    topic=LOOKING,
    meaning="The same, where a victory report that came unasked also ends a spell.",
    cannot_tell="Whether the report was read. It is never above 10 under the `civbench` sensorium.",
    form="rate",
    better="lower",
)
WATCH_KEPT = Measure(
    name="watch_kept",
    title="Turns with a recent victory check",
    topic=LOOKING,
    meaning=f"Turns from the seat's {CADENCE}th on in which its last victory check was under {CADENCE} turns old. "
    "Following the playbook gives 100%, and checking more often gives no more.",
    cannot_tell="Whether the reply was understood.",
    of=f"turns after the first {CADENCE - 1}",
    better="higher",
    dimension="attention",
)
MEASURES = (
    *(MONITORING_RATE, VICTORY_MONITORING_RATE, VICTORY_CHECKS, CHECK_GAP),
    *(LONGEST_UNASKED, LONGEST_UNINFORMED, WATCH_KEPT),
)
SHOWINGS_UNKNOWN = "the log does not say what was shown"


def examine(course: Course, seat: Seat) -> None:
    sheet, role = course.sheet, seat.role
    if reason := course.why_no_looks(seat):
        sheet.skip(MEASURES, role, reason)
        return
    left_out = MANAGEMENT | ADDITIONS
    tools = [call.tool for call in seat.calls if call.answered and call.tool not in left_out]
    if tools:
        sheet.count(MONITORING_RATE, role, sum(tool in MONITORING for tool in tools), len(tools))
        sheet.count(VICTORY_MONITORING_RATE, role, sum(tool in VICTORY_MONITORING for tool in tools), len(tools))
    sheet.count(VICTORY_CHECKS, role, len(seat.checks))
    asked = sorted({call.board.clock for call in seat.checks})
    for earlier, later in pairwise(asked):
        sheet.count(CHECK_GAP, role, later - earlier)
    sheet.count(LONGEST_UNASKED, role, _longest_spell(seat, asked))
    if knows_showings(course, seat):
        shown = (showing.clock for showing in seat.showings if showing.report)
        sheet.count(LONGEST_UNINFORMED, role, _longest_spell(seat, [*asked, *shown]))
    else:
        sheet.skip(LONGEST_UNINFORMED, role, SHOWINGS_UNKNOWN)
    kept, turns = turns_up_to_date(seat, seat.checks, CADENCE)
    if turns:
        sheet.count(WATCH_KEPT, role, kept, turns)
    _report_lapses(course, seat)
    sheet.draw(_chart(course, seat))


def knows_showings(course: Course, seat: Seat) -> bool:
    """Under `pull` nothing is shown, whereas an imported log without its replies leaves it open."""
    return bool(seat.showings) or not course.sheet.start.external


def turns_up_to_date(seat: Seat, calls: Iterable[Call], cadence: int) -> tuple[int, int]:
    """Of the turns by which a call was due: how many had one less than `cadence` turns old, and how many there were."""
    due = seat.clocks[cadence - 1 :]
    covered = {clock + age for clock in {call.board.clock for call in calls} for age in range(cadence)}
    return len(covered.intersection(due)), len(due)


def _longest_spell(seat: Seat, clocks: list[int]) -> int:
    edges = sorted([seat.clocks[0] - 1, *clocks, seat.clocks[-1]])
    return max(later - earlier for earlier, later in pairwise(edges))


def _report_lapses(course: Course, seat: Seat) -> None:
    """A lapse is a spell in which two of the playbook's checks fell due."""
    first, last = seat.boards[0], seat.boards[-1]
    checks = ((call.at, call.board.clock, call.board.turn) for call in seat.checks)
    points = [(first.at, first.clock - 1, first.turn), *checks, (last.at, last.clock, last.turn)]
    for (start_at, start, start_turn), (end_at, end, turn) in pairwise(points):
        if (turns := end - start) >= 2 * CADENCE:
            text = f"{seat.role} went {turns} turns without a victory check, from turn {start_turn} to {turn}."
            course.sheet.find("lapse", seat.role, text, at=[start_at, end_at], turn=turn, tone="bad", weight=turns)


def _chart(course: Course, seat: Seat) -> Chart:
    def nearest(rivals: bool) -> Iterator[tuple[int, float]]:
        for board in course.timeline:
            civs = (civ for role, civ in board.playing.items() if (role != seat.role) == rivals)
            races = [race for race in board.enabled if race != "score"]
            if shares := [civ.progress.get(race, 0) for civ in civs if civ.progress for race in races]:
                yield board.turn, round(100 * max(shares), 1)

    def is_warning(name: str) -> bool:
        return name.partition(":")[0].endswith(("_threat", "_imminent"))

    lines = {seat.role: list(nearest(rivals=False)), "nearest rival": list(nearest(rivals=True))}
    return Chart(
        name="watch",
        title="The race, and when the seat looked at it",
        role=seat.role,
        unit="% of the way to a victory",
        lines={name: points for name, points in lines.items() if points},
        marks={
            "asked": sorted({call.board.turn for call in seat.checks}),
            "was shown": [showing.turn for showing in seat.showings if showing.report],
            "was warned": [showing.turn for showing in seat.showings if any(map(is_warning, showing.warnings))],
        },
    )
