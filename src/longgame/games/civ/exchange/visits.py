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
    takes = _takes(run.players)
    visits = _with_unlogged(_logged(run.log, min(takes, default=1)), sorted(takes))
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


def _takes(rows: list[PlayerRow]) -> dict[int, list[list[PlayerRow]]]:
    """By turn, each time that it was ended. A retry of `end_turn` writes the agent's row again, with its old time."""
    takes: dict[int, dict[str, dict[int, PlayerRow]]] = {}
    stamp = ""
    for row in rows:
        earlier = takes.setdefault(row.turn, {})
        if row.timestamp in earlier or stamp not in earlier or row.pid in earlier[stamp]:
            stamp = row.timestamp
        earlier.setdefault(stamp, {})[row.pid] = row
    return {turn: [list(take.values()) for take in stamped.values()] for turn, stamped in takes.items()}


def _logged(log: list[LogRow], first: int) -> list[Visit]:
    turn = next((row.turn for row in log if row.turn), first)
    visits: list[Visit] = []
    for row in log:
        turn = row.turn or turn
        if not visits or visits[-1].turn != turn:
            visits.append(Visit(turn))
        visits[-1].log.append(row)
    return visits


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
