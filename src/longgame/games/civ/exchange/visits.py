"""Puts a run's rows in the order of play. After a save was loaded, a turn is visited more than once."""

from collections import Counter
from dataclasses import dataclass, field

from longgame.games.civ.exchange.rows import CityRow, LogRow, PlayerRow, Run


@dataclass
class Visit:
    """`ended` says that the players' rows were written in this visit, and not in another to the same turn."""

    turn: int
    log: list[LogRow] = field(default_factory=list)
    players: list[PlayerRow] = field(default_factory=list)
    cities: list[CityRow] = field(default_factory=list)
    ended: bool = False


def visits_of(run: Run) -> list[Visit]:
    in_order = _takes(run.players)
    takes: dict[int, list[list[PlayerRow]]] = {}
    for take in in_order:
        takes.setdefault(take[0].turn, []).append(take)
    if run.log:
        visits = _with_unlogged(_logged(run.log, min(takes, default=1)), sorted(takes))
    else:
        visits = [Visit(take[0].turn) for take in in_order]
    cities: dict[int, dict[str, CityRow]] = {}
    for city in run.cities:
        cities.setdefault(city.turn, {})[city.city] = city
    left = Counter(visit.turn for visit in visits)
    for visit in visits:
        # The last visit to a turn has the last rows written for it, the one before has those before, and so on.
        if written := takes.get(visit.turn):
            visit.ended = left[visit.turn] <= len(written)
            visit.players = written[max(0, len(written) - left[visit.turn])]
            visit.cities = list(cities.get(visit.turn, {}).values())
        left[visit.turn] -= 1
    return visits


def _takes(rows: list[PlayerRow]) -> list[list[PlayerRow]]:
    """The rows of each time that a turn was ended. A retry writes the agent's row again, with its first timestamp."""
    takes: list[dict[int, PlayerRow]] = []
    latest: dict[int, dict[int, PlayerRow]] = {}
    for row in rows:
        take = latest.get(row.turn)
        if take is None or (row.pid in take and take[row.pid].timestamp != row.timestamp):
            takes.append(take := {})
            latest[row.turn] = take
        take[row.pid] = row
    return [list(take.values()) for take in takes]


def _logged(log: list[LogRow], first: int) -> list[Visit]:
    """A row's turn can be stale, except in the two tools that read it from the game."""
    tag = next((row.turn for row in log if row.turn), first)
    visits = [Visit(tag)]
    for row in log:
        is_fresh = row.turn != tag or (row.tool in ("end_turn", "get_game_overview") and row.type == "tool_call")
        tag = row.turn
        if tag and is_fresh and tag != visits[-1].turn:
            visits.append(Visit(tag))
        visits[-1].log.append(row)
        if (next_turn := row.advances()) and next_turn > visits[-1].turn:
            visits.append(Visit(next_turn))
    return visits if visits[-1].log else visits[:-1]


def _with_unlogged(logged: list[Visit], written: list[int]) -> list[Visit]:
    """Adds the turns that only the diary has."""
    known = {visit.turn for visit in logged}
    waiting = [Visit(turn) for turn in reversed(written) if turn not in known]
    visits = []
    for visit in logged:
        while waiting and waiting[-1].turn < visit.turn:
            visits.append(waiting.pop())
        visits.append(visit)
    return visits + waiting[::-1]
