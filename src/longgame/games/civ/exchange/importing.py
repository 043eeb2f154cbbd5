"""Turns a run into the entries that a match of `civ` would have, so that the same measures read both."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput
from longgame.core.events import Event
from longgame.core.game import Data
from longgame.core.rulebook import Transcript
from longgame.core.text import clip, printable
from longgame.games.civ.chronicle import GameOver, Reflected
from longgame.games.civ.exchange import replies
from longgame.games.civ.exchange.boards import SPACE_PROJECTS, Roster, role_named
from longgame.games.civ.exchange.files import find_runs
from longgame.games.civ.exchange.rows import Ending, LogRow, Run, Terms
from longgame.games.civ.exchange.visits import Visit, visits_of
from longgame.record.base import Entry
from longgame.record.entries import End, Frame, Pause

FORMAT = "civbench"
NATIVE_AI = "bot:civ6"
"""The player of every seat but the agent's."""

_SETTINGS = {
    "scenario": "scenario_id",
    "difficulty": "difficulty",
    "map": "map_type",
    "size": "map_size",
    "speed": "game_speed",
    "track": "eval_track",
    "harness": "mcp_version",
    "excluded": "exclude_reason",
}


def find_games(path: Path) -> dict[str, Callable[[], Transcript]]:
    return {name: partial(_transcript, read) for name, read in find_runs(path).items()}


def _transcript(read: Callable[[], Run]) -> Transcript:
    run = read()
    if not (run.log or run.players):
        raise BadInput(f"The run {run.name} has no rows: its log and its diary are empty or missing.")
    other_games = _keep_one_game(run)
    roster = Roster(run.players, next((row.civ for row in run.log if row.civ), ""))
    last, ending = _ending(run)
    winner = _winner(ending, roster) if ending else None
    roles = list(dict.fromkeys([*roster.roles.values(), roster.agent, winner or roster.agent]))

    sources = [run.terms, *(row for row in reversed(run.players) if row.is_agent)]
    settings: Data = {key: said for key, column in _SETTINGS.items() if (said := _said(sources, column))}
    settings |= {"run": printable(run.name), "civs": roles, **replies.rules_in(run.log)}
    if run.terms.admissible is not None:
        settings["listed_admissible"] = run.terms.admissible
    if other_games:
        settings["other_games"] = other_games
    races = {"space_projects": len(SPACE_PROJECTS), "enabled": settings.get("victories", replies.RACES)}

    entries: list[Entry | Event] = []
    visits, race = visits_of(run), replies.race_named(ending.victory_type) if ending else ""
    if 2 * sum(bool(visit.log) for visit in visits) < len(visits):
        settings["partial_log"] = True
    for before, visit in zip([Visit(0), *visits], visits, strict=False):
        wars = (replies.declaration(row, roster.roles) for row in (*before.log, *visit.log))
        entries += roster.deeds(visit, attacked={war[0] for war in wars if war})
        entries.append(Frame(visit.turn, str(visit.turn), {"races": races, "civs": roster.civs(visit)}))
        for row in visit.log:
            entries += _turn_of_play(row, visit, roster)
            if row is last:
                entries.append(GameOver(audience=(roster.agent,), turn=visit.turn, victory=race, winner=winner))
        entries += _reflections(visit, roster.agent)
    turn = visits[-1].turn
    if ending and last is None:
        entries.append(GameOver(audience=(roster.agent,), turn=turn, victory=race, winner=winner))

    digest = hashlib.sha256(msgspec.json.encode(roster.latest, order="sorted")).hexdigest()
    outcome = (turn, roster.standings(roles, winner), digest)
    entries.append(End(race, *outcome) if ending else Pause("The imported game stops here.", *outcome))
    logged = next((row.agent_model for row in reversed(run.log) if row.agent_model), "")
    model = _said(sources, "agent_model") or _said(sources, "model_id") or logged or "unknown"
    players = {role: model if role == roster.agent else NATIVE_AI for role in roles}
    return Transcript(FORMAT, next((row.seed for row in run.log if row.seed), 0), settings, players, entries)


def _turn_of_play(row: LogRow, visit: Visit, roster: Roster) -> Iterator[Entry | Event]:
    if row.type in ("tool_call", "error"):
        yield replies.called(row, roster.agent)
        yield from replies.news(row, visit.turn, roster.agent, roster.roles)


def _reflections(visit: Visit, agent: str) -> Iterator[Event]:
    for row in visit.players:
        if visit.ended and row.is_agent and row.reflections:
            notes = {printable(field): printable(note) for field, note in row.reflections.items()}
            yield Reflected(audience=(agent,), turn=visit.turn, role=agent, notes=notes)


def _keep_one_game(run: Run) -> list[str]:
    """A run may have loaded another game's save. Leaves that game's rows out, and returns its name."""
    games = Counter(row.game for rows in (run.log, run.players) for row in rows if row.game)
    if len(games) < 2:
        return []
    main, *others = (game for game, _ in games.most_common())
    run.log = [row for row in run.log if row.game not in others]
    run.players = [row for row in run.players if row.game not in others]
    run.cities = [row for row in run.cities if row.game in (main, "")]
    return [printable(game) for game in others]


def _ending(run: Run) -> tuple[LogRow | None, Ending | None]:
    """The row in which the agent learned of the end, and that end. One that it loaded a save to undo is none."""
    first, ending = None, None
    for row in run.log:
        if told := replies.ending_in(row):
            first, ending = first or row, told
        elif row.advances():
            first, ending = None, None
    # The table's outcome was corrected afterwards where the harness had mistaken the kind of victory.
    return first, run.ending or ending


def _winner(ending: Ending, roster: Roster) -> str:
    if not ending.is_defeat:
        return roster.agent
    named = role_named(ending.winner_civ)
    if named not in roster.roles.values():
        named = roster.leaders.get(ending.winner_leader, named)
    return "unknown_rival" if named in (roster.agent, "unknown") else named


def _said(sources: list[Terms], column: str) -> str:
    said: str = next(filter(None, (getattr(source, column) for source in sources)), "")
    return clip(printable(said), 200)
