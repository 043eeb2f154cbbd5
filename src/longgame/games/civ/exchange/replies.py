"""What the log's rows say: the calls under their tools' own names, and the news in the harness's replies."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from longgame.core.events import NOBODY, Event
from longgame.core.game import Data
from longgame.core.text import printable
from longgame.games.civ.api.views import Victory
from longgame.games.civ.chronicle import Deed, Shown
from longgame.games.civ.exchange.boards import role_named
from longgame.games.civ.exchange.rows import Ending, LogRow
from longgame.record.entries import Called

RACES: tuple[Victory, ...] = get_args(Victory)
_RACE_NAMES = {"technology": "science", "conquest": "domination", "religion": "religious"}

_RACE_WARNING = re.compile(
    r"(science|religious|diplomatic) (?:victory (imminent|threat)|(race)): (.{1,60}?)(?: has |'s )", re.IGNORECASE
)
_OUTGUNNED = re.compile(r"MILITARY WARNING: (.{1,60}?) has ")
_COMPLETED = re.compile(r"finished building ([A-Z]+_[A-Z_]+)")
_WAR = re.compile(r"DECLARE_(\w+_WAR)")
_LIMIT = re.compile(r"Turn \d+/(\d{1,5}) ")
_ENABLED = re.compile(r"^Victory: (.+) only", re.MULTILINE)
_ENDINGS = (
    re.compile(r"GAME OVER — DEFEAT[.\s*]+(?P<leader>.{1,60}?) of (?P<civ>.{1,60}?) won a (?P<race>\w+) victory"),
    re.compile(r"GAME OVER — (?P<won>VICTORY)[!\s*]+You won a (?P<race>\w+) victory"),
    re.compile(r"^(?:Defeat|(?P<won>Victory)) — (?P<leader>.{1,60}?) of (?P<civ>.{1,60}?) \((?P<race>\w+)\)$"),
)


def race_named(victory: str) -> str:
    name = role_named(victory).removeprefix("victory_")
    return _RACE_NAMES.get(name, name)


def called(row: LogRow, role: str) -> Called:
    """A row of the type `error` is the harness's own failure, so it has no fault of the player's."""
    tool, arguments = _as_declared(printable(row.tool), row.params)
    return Called(
        role=role,
        tool=tool,
        arguments=arguments,
        result=printable(row.reply),
        applied=row.success and row.type != "error",
        closes=row.advances() is not None or (tool == "end_turn" and ending_in(row) is not None),
        fault=None if row.success or row.type == "error" else "illegal",
    )


def _as_declared(tool: str, params: Data) -> tuple[str, Data]:
    match tool:
        case "city_attack":
            aimed = {f"target_{key}" if key in ("x", "y") else key: value for key, value in params.items()}
            return "city_action", aimed | {"action": "attack"}
        case "resolve_city_capture":
            return "city_action", params
        case "test_trade":
            return "propose_trade", params | {"mode": "test"}
    return tool, params


def declaration(row: LogRow, roles: dict[int, str]) -> tuple[str, str] | None:
    """On whom the call declared war, and its casus belli."""
    war = _WAR.fullmatch(str(row.params.get("action")).upper())
    target = row.params.get("other_player_id")
    if row.tool == "send_diplomatic_action" and row.success and war and isinstance(target, int) and target in roles:
        return roles[target], war[1].lower()
    return None


def news(row: LogRow, turn: int, agent: str, roles: dict[int, str]) -> Iterator[Event]:
    if war := declaration(row, roles):
        yield Deed(audience=(agent,), turn=turn, kind="war", role=agent, other=war[0], what=war[1])
    # A summary stops after 200 characters, so it cannot say what was not shown.
    if (next_turn := row.advances()) and row.result:
        for item in _COMPLETED.findall(row.result):
            yield Deed(audience=NOBODY, turn=turn, kind="completed", role=agent, what=item)
        report = ("victory_progress",) if "VICTORY SNAPSHOT" in row.result else ()
        parts = ("events", "action_required", "notifications", *report)
        yield Shown(audience=NOBODY, turn=next_turn, role=agent, parts=parts, warnings=tuple(_warnings(row.result)))


def _warnings(reply: str) -> Iterator[str]:
    for race, grave, mild, civ in _RACE_WARNING.findall(reply):
        yield f"{race.lower()}_{(grave or mild).lower()}:{role_named(civ)}"
    for civ in _OUTGUNNED.findall(reply):
        yield f"outgunned:{role_named(civ)}"


def ending_in(row: LogRow) -> Ending | None:
    """The harness did not always manage to log the outcome as such, and the tables lack that column."""
    if row.outcome or row.tool not in ("end_turn", "get_game_overview"):
        return row.outcome
    for pattern in _ENDINGS:
        if found := pattern.search(row.reply):
            said = found.groupdict("")
            return Ending(not said.get("won"), said.get("civ", ""), said.get("leader", ""), said["race"])
    return None


def rules_in(log: Iterable[LogRow]) -> Data:
    """The turn limit and the victories in play, as far as the last overview gives them."""
    overviews = [row.result for row in log if row.tool == "get_game_overview" and row.success and row.result]
    if not overviews:
        return {}
    limit, only = _LIMIT.match(overviews[-1]), _ENABLED.search(overviews[-1])
    victories = [*map(race_named, only[1].split(",")), "score"] if only else list(RACES)
    return {"victories": victories} | ({"turns": int(limit[1])} if limit else {})
