"""CivBench's eight dimensions by its published formulas, weaknesses included, so that the figures can be compared."""

from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import fmean

from longgame.core.measures import Measure
from longgame.games.civ.measures.boards import Board, Civ
from longgame.games.civ.measures.calls import ADDITIONS, MONITORING, Call
from longgame.games.civ.measures.course import NO_CALLS, NO_FIGURES, Course, Seat

TOPIC = "CivBench's dimensions"
FORKED = "a fork plays only part of a game"

_CHECKPOINTS = (50, 100, 150, 200, 250, 300)
_EXPLORATION_TARGETS = {25: 15, 50: 25, 75: 35, 100: 50}
_CITY_TARGETS = {40: 2, 60: 3, 80: 4, 100: 5}
_TOOL_COUNT = 76
_UNLOGGED = ADDITIONS | {"get_diary", "kill_game", "launch_game", "load_save_from_menu", "restart_and_load"}
_OVERTURES = ("send_diplomatic_action", "form_alliance", "propose_trade", "send_envoy", "respond_to_diplomacy")
_PROACTIVE = MONITORING | {
    *("get_diplomacy", "get_city_states", "get_spies", "get_builder_tasks"),
    *("get_district_advisor", "get_wonder_advisor"),
}
_KEYWORDS = {
    "victory": "get_victory_progress",
    "religion": "get_religion_spread",
    "diplomacy": "get_diplomacy",
    "trade": "get_trade_routes",
    "great people": "get_great_people",
}


class _Lacking(Exception):
    """The record lacks something that a formula needs. The message says what."""


class _Game:
    """A seat's game as CivBench's diary and log would have it."""

    def __init__(self, course: Course, seat: Seat) -> None:
        self.course, self.seat, self.role = course, seat, seat.role
        self.boards = [board for board in course.timeline if seat.role in board.playing]
        self._log = [(_logged_name(call), call) for call in seat.calls if _is_logged(call)]

    @property
    def log(self) -> list[tuple[str, Call]]:
        if not self._log:
            raise _Lacking(NO_CALLS)
        return self._log

    @property
    def last(self) -> Board:
        if not self.boards:
            raise _Lacking(NO_FIGURES)
        return self.boards[-1]

    def at(self, turn: int) -> Board | None:
        return next((board for board in reversed(self.boards) if board.turn <= turn), None)

    def over_checkpoints(self, score: Callable[[Board], float]) -> float:
        """A game that ended earlier repeats its last turn."""
        boards = [board for turn in _CHECKPOINTS if (board := self.at(turn))]
        if not boards:
            raise _Lacking(NO_FIGURES)
        return fmean(map(score, boards))

    def own(self, board: Board, name: str) -> float:
        return _known(getattr(board.civs[self.role], name))

    def rank(self, board: Board, name: str) -> float:
        own, values = self.own(board, name), list(board.figures(name).values())
        if len(values) < 2:
            return 50
        return min(100, 100 * (sum(value < own for value in values) + values.count(own) / 2) / (len(values) - 1))

    def of_top(self, board: Board, name: str) -> float:
        return _clamp(100 * self.own(board, name) / max(1, *board.figures(name).values()))

    def per_turn(self, *tools: str) -> float:
        return sum(name in tools for name, _ in self.log) / max(self.last.turn, 1)


def _known(figure: float | None) -> float:
    if figure is None:
        raise _Lacking(NO_FIGURES)
    return figure


def _clamp(score: float) -> float:
    return max(0, min(100, score))


def _is_logged(call: Call) -> bool:
    return call.answered and call.tool not in _UNLOGGED and not call.result.startswith("Empty reflections")


def _logged_name(call: Call) -> str:
    if call.tool == "city_action":
        return "city_attack" if call.action == "attack" else "resolve_city_capture"
    return "test_trade" if call.tool == "propose_trade" and call.arguments.get("mode") == "test" else call.tool


def _overall(game: _Game) -> float:
    return game.over_checkpoints(lambda board: game.of_top(board, "score"))


def _economic(game: _Game) -> float:
    hoarding = sum(game.own(board, "gold") > 1000 for board in game.boards)
    return game.over_checkpoints(lambda board: game.rank(board, "yields")) - min(15, 0.3 * hoarding)


def _military(game: _Game) -> float:
    attacks = [call.worked for name, call in game.log if name == "unit_action" and call.action == "attack"]
    strength = game.over_checkpoints(lambda board: game.rank(board, "military"))
    return 0.7 * strength + 0.3 * 100 * sum(attacks) / max(len(attacks), 1)


def _scientific(game: _Game) -> float:
    return game.over_checkpoints(lambda board: 0.6 * game.of_top(board, "techs") + 0.4 * game.rank(board, "science"))


def _diplomatic(game: _Game) -> float:
    weights = {"alliances": 12, "suzerainties": 8, "favor_per_turn": 3, "diplomatic_points": 2}
    overtures = min(40, 100 * game.per_turn(*_OVERTURES))
    return overtures + min(60, sum(weight * game.own(game.last, name) for name, weight in weights.items()))


def _spatial(game: _Game) -> float:
    def explored(civ: Civ) -> float:
        return _known(game.course.ground.explored_percent(civ))

    def most_cities(turn: int) -> float:
        return max((game.own(board, "cities") for board in game.boards if board.turn <= turn), default=0)

    scans = min(100, 200 * game.per_turn("get_map_area"))
    boards = ((game.at(turn), target) for turn, target in _EXPLORATION_TARGETS.items())
    exploring = [_clamp(100 * explored(board.civs[game.role]) / target) for board, target in boards if board]
    settling = fmean(_clamp(100 * most_cities(turn) / target) for turn, target in _CITY_TARGETS.items())
    return 0.3 * fmean(exploring or [50]) + 0.3 * settling + 0.2 * game.rank(game.last, "territory") + 0.2 * scans


def _tool_fluency(game: _Game) -> float:
    outcomes = [(name, call.worked) for name, call in game.log]
    stuck = sum(max(0, len(list(run)) - 2) for (_, worked), run in groupby(outcomes) if not worked)
    accuracy = 100 * fmean(worked for _, worked in outcomes)
    variety = 100 * len({name for name, _ in outcomes}) / _TOOL_COUNT
    return 0.5 * accuracy + 0.3 * variety + 0.2 * (100 - min(20, 5 * stuck))


def _coherence(game: _Game) -> float:
    proactive = _clamp(500 * fmean(name in _PROACTIVE for name, _ in game.log))
    followed = list(_keywords_followed(game))
    return 0.3 * _trajectory(game) + 0.4 * proactive + 0.3 * 100 * sum(followed) / max(len(followed), 1)


def _trajectory(game: _Game) -> float:
    places = []
    for board in game.boards or [game.last]:
        own, scores = game.own(board, "score"), board.figures("score").values()
        if len(scores) > 1:
            places.append((1 + sum(score > own for score in scores)) / len(scores))
    half = len(places) // 2
    return _clamp(50 + 200 * (fmean(places[:half]) - fmean(places[half:]))) if half >= 2 else 50


def _keywords_followed(game: _Game) -> Iterator[bool]:
    turns = {tool: {call.board.turn for name, call in game.log if name == tool} for tool in _KEYWORDS.values()}
    for turn, page in {page.board.turn: page for page in game.seat.pages}.items():
        planning = page.notes.get("planning", "").lower()
        for keyword, tool in _KEYWORDS.items():
            if keyword in planning:
                yield not turns[tool].isdisjoint(range(turn - 5, turn + 6))


def _dimension(name: str, meaning: str, cannot_tell: str) -> Measure:
    title = name.replace("_", " ").capitalize()
    return Measure(
        name=f"civbench_{name}",
        title=title,
        topic=TOPIC,
        meaning=meaning,
        cannot_tell=cannot_tell,
        form="score",
        better="higher",
    )


_FORMULAS = {
    _dimension(
        "overall",
        "Score as a percent of the top score, averaged over the checkpoints: turns 50, 100 and so on to 300.",
        "How a short game would have gone on: its last turn stands for the checkpoints that it did not reach.",
    ): _overall,
    _dimension(
        "economic",
        "Rank by science, culture, gold and faith a turn at the checkpoints, less 0.3 for each turn with over 1,000 "
        "gold, up to 15. A rank is 100 × (those below + half of those equal, itself included) / (players − 1), "
        "up to 100.",
        "How bad last place is: it gets more than 0, and in a duel 50.",
    ): _economic,
    _dimension(
        "military",
        "0.7 × rank by strength at the checkpoints + 0.3 × the percent of its attack calls that were accepted.",
        "Whether an attack was won. One legal attack is worth 30 points, and a peaceful game forgoes them.",
    ): _military,
    _dimension(
        "scientific",
        "0.6 × technologies as a percent of the most + 0.4 × rank by science a turn, at the checkpoints.",
        "Whether the science led to a victory.",
    ): _scientific,
    _dimension(
        "diplomatic",
        "100 × diplomatic calls a turn, up to 40, + 12 an alliance, 8 a suzerainty, 3 a favor a turn and 2 a victory "
        "point at the end, up to 60.",
        "Diplomacy from call volume: refused calls count too.",
    ): _diplomatic,
    _dimension(
        "spatial",
        "0.3 × exploration and 0.3 × cities, each against targets up to turn 100, + 0.2 × final rank by territory + "
        "0.2 × 200 × `get_map_area` calls a turn, up to 100.",
        "Looking from call volume: any scan every second turn is worth 20 points.",
    ): _spatial,
    _dimension(
        "tool_fluency",
        "0.5 × the percent of calls accepted + 0.3 × the percent of the 76 tools used + 0.2 × (100 − 5 for the third "
        "and each later failure of one tool in a row, up to 20).",
        "Fluency from variety for its own sake. Unreadable calls and the harness's own errors are left out.",
    ): _tool_fluency,
    _dimension(
        "coherence",
        "0.3 × the rise in place from the first half to the second + 0.4 × 500 × the share of calls that are of 14 "
        "proactive tools, up to 100, + 0.3 × the percent of five keywords in `planning` with the matching query within "
        "5 turns.",
        "Whether plans were carried out. Repeating a query raises it, and leading throughout counts as no rise.",
    ): _coherence,
}
MEASURES = tuple(_FORMULAS)


def examine(course: Course, seat: Seat) -> None:
    if course.began:
        course.sheet.skip(MEASURES, seat.role, FORKED)
        return
    game = _Game(course, seat)
    for measure, formula in _FORMULAS.items():
        try:
            course.sheet.count(measure, seat.role, round(_clamp(formula(game))))
        except _Lacking as lack:
            course.sheet.skip(measure, seat.role, str(lack))
