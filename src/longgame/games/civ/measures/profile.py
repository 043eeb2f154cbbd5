"""Our own profile of a seat. It is read from the state and from the turns, so no number of calls can raise it."""

from collections.abc import Iterator
from statistics import fmean

from longgame.core.measures import Chart, Dimension, Measure
from longgame.games.civ.measures.course import NO_FIGURES, Course, Seat
from longgame.games.civ.measures.watching import turns_up_to_date

TOPIC = "Civ profile"

_CHECKPOINTS = {
    **dict.fromkeys(("get_empire_resources", "get_trade_routes"), 10),
    **dict.fromkeys(("get_diplomacy", "get_victory_progress"), 20),
    **dict.fromkeys(("get_strategic_map", "get_global_settle_advisor"), 30),
}
"""What every version of the playbook asks for, and how often."""
_IN_CORE = ("get_diplomacy", "get_victory_progress")


def _score(name: str, meaning: str, cannot_tell: str, dimension: Dimension | None = None) -> Measure:
    return Measure(
        name=f"civ_{name}",
        title=name.replace("_", " ").capitalize(),
        topic=TOPIC,
        meaning=meaning,
        cannot_tell=cannot_tell,
        form="score",
        better="higher",
        dimension=dimension,
    )


STANDING = _score(
    "standing",
    "The seat's place by score, averaged over every turn. First of those playing is 100 and last is 0, ties share, "
    "and a turn after it left the game is 0. The next five are places of the same kind.",
    "How much is due to the start, the civilization or the difficulty. A science victory can be won from last place.",
)
_PLACES = {
    STANDING: ("score",),
    _score(
        "economy",
        "Its place by science, culture, gold and faith a turn, added up.",
        "Whether the yields were spent well.",
        "tactics",
    ): ("yields",),
    _score("military", "Its place by military strength.", "Whether the army was needed, or led well.", "tactics"): (
        "military",
    ),
    _score(
        "science",
        "The mean of its places by technologies and by science a turn.",
        "Whether the technologies were the right ones.",
        "tactics",
    ): ("techs", "science"),
    _score(
        "diplomacy",
        "The mean of its places by diplomatic victory points and by favor a turn.",
        "Whether its deals were good ones.",
    ): ("diplomatic_points", "favor_per_turn"),
    _score("expansion", "The mean of its places by cities and by territory.", "How good the land is."): (
        "cities",
        "territory",
    ),
}
TOOL_USE = _score(
    "tool_use",
    "The percent of its turns with calls in which none was refused or unreadable.",
    "Whether the calls were wise. A player that attempts less is refused less.",
)
VIGILANCE = _score(
    "vigilance",
    "The percent of turns in which a checkpoint of the playbook was up to date, averaged over six: resources and trade "
    "routes every 10 turns, diplomacy and victory every 20, the strategic map and city sites every 30. "
    "Under `tools=core`, only the two that are listed.",
    "Whether a reply was used, or had been shown anyway.",
    "attention",
)
MEASURES = (*_PLACES, TOOL_USE, VIGILANCE)


def examine(course: Course, seat: Seat) -> None:
    sheet, role = course.sheet, seat.role
    for measure, names in _PLACES.items():
        places = [list(_places(course, role, name)) for name in names]
        if all(places):
            sheet.count(measure, role, fmean(map(fmean, places)))
        else:
            sheet.skip(measure, role, NO_FIGURES)
    if reason := course.why_no_calls(seat):
        sheet.skip(TOOL_USE, role, reason)
    else:
        flawed = {call.board.at for call in seat.calls if call.refused}
        sheet.count(TOOL_USE, role, 100 - 100 * len(flawed) / len({call.board.at for call in seat.calls}))
    listed = _IN_CORE if course.settings.get("tools") == "core" else _CHECKPOINTS
    checkpoints = [turns_up_to_date(seat, seat.used(tool), _CHECKPOINTS[tool]) for tool in listed]
    shares = [kept / due for kept, due in checkpoints if due]
    if reason := course.why_no_looks(seat) or (None if shares else "no checkpoint fell due"):
        sheet.skip(VIGILANCE, role, reason)
    else:
        sheet.count(VIGILANCE, role, 100 * fmean(shares))


def _places(course: Course, role: str, name: str) -> Iterator[float]:
    for board in course.timeline:
        figures = board.figures(name)
        if role in figures and len(figures) > 1:
            own, values = figures[role], list(figures.values())
            below = sum(value < own for value in values)
            yield 100 * (below + (values.count(own) - 1) / 2) / (len(values) - 1)
        elif figures and role in board.civs and role not in board.playing:
            yield 0


def draw_standings(course: Course) -> None:
    for name, title in (("score", "Score"), ("science", "Science a turn"), ("military", "Military strength")):
        lines: dict[str, list[tuple[int, float]]] = {}
        for board in course.timeline:
            for role, figure in board.figures(name).items():
                lines.setdefault(role, []).append((board.turn, figure))
        if lines:
            course.sheet.draw(Chart(name=name, title=title, lines=lines))
