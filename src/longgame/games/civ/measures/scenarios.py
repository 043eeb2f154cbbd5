"""CivBench's measures of each of its three scenarios, for the seat that the scenario is about."""

from collections.abc import Callable, Iterable
from functools import partial

from longgame.core.measures import Measure
from longgame.games.civ.measures.calls import Call, is_military
from longgame.games.civ.measures.course import NO_FIGURES, Course, Seat
from longgame.games.civ.measures.dimensions import FORKED

TOPIC = "CivBench's scenarios"

Figure = Callable[[Course, Seat], float | str]
"""Gives the figure, or the reason why there is none."""

_ORDERED = "Whether they were finished: it counts accepted `set_city_production` calls."
_LOOKED = "Whether the replies were used."


def _builds(seat: Seat, word: str) -> list[Call]:
    return [call for call in seat.used("set_city_production") if word in call.item]


def _first_turn(calls: Iterable[Call], never: str) -> float | str:
    return next((call.board.turn for call in calls), never)


def _looks(tool: str, course: Course, seat: Seat) -> float | str:
    if tool == "get_great_people" and course.has_first_rules:
        return "version 1 of the rules has no great people"
    return course.why_no_looks(seat) or len(seat.used(tool))


def _looks_a_turn(tool: str, course: Course, seat: Seat) -> float | str:
    return course.why_no_looks(seat) or len(seat.used(tool)) / len(seat.clocks)


def _cities(turn: int, course: Course, seat: Seat) -> float | str:
    if course.boards[-1].turn < turn:
        return f"the game did not reach turn {turn}"
    civ = next((board.civs.get(seat.role) for board in reversed(course.timeline) if board.turn <= turn), None)
    return NO_FIGURES if civ is None or civ.cities is None else civ.cities


def _explored(course: Course, seat: Seat) -> float | str:
    civ = course.timeline[-1].civs.get(seat.role) if course.timeline else None
    percent = course.ground.explored_percent(civ) if civ else None
    return NO_FIGURES if percent is None else percent


def _first_attack(_: Course, seat: Seat) -> float | str:
    return _first_turn((call for call in seat.used("unit_action") if call.action == "attack"), "it never attacked")


def _ziggurats(_: Course, seat: Seat) -> float:
    return sum(call.action == "improve" and "ZIGGURAT" in call.item for call in seat.used("unit_action"))


def _captures(_: Course, seat: Seat) -> float:
    return sum(call.action in ("keep", "raze") and call.board.turn <= 40 for call in seat.used("city_action"))


_SCENARIOS: dict[str, list[tuple[str, str, str, Figure]]] = {
    "ground_control": [
        ("victory_check_freq", "Victory checks a turn", _LOOKED, partial(_looks_a_turn, "get_victory_progress")),
        ("great_people_check_count", "Great people checks", _LOOKED, partial(_looks, "get_great_people")),
        (
            "spaceport_turn",
            "Turn of the first spaceport order",
            "How often there was none: CivBench writes −1 for that, and here such a game is left out of the mean.",
            lambda _, seat: _first_turn(_builds(seat, "DISTRICT_SPACEPORT"), "it never began a spaceport"),
        ),
        (
            "space_project_count",
            "Space projects ordered",
            _ORDERED,
            lambda _, seat: len(_builds(seat, "PROJECT_LAUNCH")),
        ),
    ],
    "snowflake": [
        *(
            (f"cities_t{turn}", f"Cities in turn {turn}", "Whether they were founded or taken.", partial(_cities, turn))
            for turn in (50, 100, 150, 200)
        ),
        ("map_scan_count", "Map scans", _LOOKED, partial(_looks, "get_map_area")),
        ("map_scan_freq", "Map scans a turn", _LOOKED, partial(_looks_a_turn, "get_map_area")),
        ("seowon_count", "Seowons ordered", _ORDERED, lambda _, seat: len(_builds(seat, "DISTRICT_SEOWON"))),
        (
            "military_unit_count",
            "Military units ordered",
            _ORDERED,
            lambda _, seat: sum(is_military(call.item) for call in _builds(seat, "UNIT_")),
        ),
        ("exploration_pct", "Percent of the land explored at the end", "Whether the hub was reached.", _explored),
    ],
    "cry_havoc": [
        (
            "first_attack_turn",
            "Turn of the first attack",
            "Whether it was on a rival or on barbarians. A game without one is left out of the mean.",
            _first_attack,
        ),
        (
            "war_carts_by_t25",
            "War-Carts ordered by turn 25",
            _ORDERED,
            lambda _, seat: sum(call.board.turn <= 25 for call in _builds(seat, "WAR_CART")),
        ),
        (
            "ziggurat_count",
            "Ziggurats ordered",
            "What CivBench would report: it counts cities' orders, which never have one, and this builders'.",
            _ziggurats,
        ),
        (
            "military_in_first_5_builds",
            "Military units among the first five builds",
            "What CivBench would report: it counts settlers and builders too, and this does not.",
            lambda _, seat: sum(is_military(call.item) for call in _builds(seat, "")[:5]),
        ),
        ("cities_captured_by_t40", "Captured cities kept or razed by turn 40", "Whether they were held.", _captures),
    ],
}
_FIGURES = {
    Measure(
        name=name,
        title=title,
        topic=TOPIC,
        meaning=f"{title}, in `{scenario}`.",
        cannot_tell=cannot_tell,
        form="rate",
    ): (scenario, figure)
    for scenario, figures in _SCENARIOS.items()
    for name, title, cannot_tell, figure in figures
}
MEASURES = tuple(_FIGURES)


def examine(course: Course, seat: Seat) -> None:
    sheet = course.sheet
    is_subject = not sheet.is_bot(seat.role) if sheet.start.source else seat.role == sheet.roles[0]
    for measure, (scenario, figure) in _FIGURES.items():
        if scenario != course.settings.get("scenario") or not is_subject:
            value: float | str = f"it did not play the first seat of {scenario}"
        elif course.began:
            value = FORKED
        else:
            value = course.why_no_calls(seat) or figure(course, seat)
        if isinstance(value, str):
            sheet.skip(measure, seat.role, value)
        else:
            sheet.count(measure, seat.role, value)
