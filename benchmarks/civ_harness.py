"""What Civ's tools and harness cost over a whole game.

    python benchmarks/civ_harness.py [--seed N] [--only model|late]

model: a scripted endpoint on loopback plays 330 turns of ground_control through the real harness, in a window of 32,000
tokens, against random bots that leave it alive. It looks in one reply and acts in the next. A call's overhead is the
CPU time from the endpoint's reply to the next request of the same turn, with the endpoint's own parsing in it.

late: eight bots play ground_control to turn 300, with only the score victory on. The match is resumed from there, and
every query is timed for every civilization, unit and city: on a game just restored, and again a turn later. As in
`timeit`, the garbage collector is off while a query runs.
"""

import argparse
import gc
import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import longgame
from longgame.core.game import AnyGame
from longgame.core.tools import Tool
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools import cities, land, trade, units
from longgame.games.civ.tools.diary import GetDiary
from longgame.games.civ.tools.guard import Guard
from longgame.games.civ.tools.lookup import GetRules
from longgame.games.civ.tools.sampling import sample_queries
from longgame.match.history import read_history
from longgame.match.watcher import Watcher
from longgame.record.entries import Briefed, Frame
from longgame.record.reading import RECORD, read_entries, read_entry_groups

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.games.civ.tools import reader
from tests.wire import ModelServer

TURNS, WINDOW, LATE = 330, 32_000, 300
MOST_GROWTH, QUERY_MS, RESUME_SECONDS = 2.0, 10, 5
SETTINGS = {"turns": TURNS, "victories": "score"}


class Stopwatch:
    """The endpoint, noting the size of each request and the time that the harness took over the last reply's calls."""

    def __init__(self) -> None:
        self.sizes: list[int] = []
        self.per_call: list[float] = []
        self._calls, self._left = 0, 0.0

    def __call__(self, request):
        if self._calls:
            self.per_call.append((time.process_time() - self._left) / self._calls)
        self.sizes.append(len(json.dumps([request.body["tools"], request.body["messages"]])))
        reply = reader.play(request)
        self._calls = 0 if reply.calls[-1][0] == "end_turn" else len(reply.calls)
        self._left = time.process_time()
        return reply


def model_plays(seed: int, folder: Path) -> bool:
    endpoint = Stopwatch()
    with ModelServer(endpoint, window=WINDOW, keep=False) as server:
        seats = [server.player(), *["bot:random"] * 7]
        match = longgame.play("civ", seats, seed=seed, settings=SETTINGS, budget=1000, out=folder / "model")
    usage, tenth = match.seat_usage["babylon"], len(endpoint.per_call) // 10
    tenths = [1000 * median(endpoint.per_call[start : start + tenth]) for start in range(0, 10 * tenth, tenth)]
    restarts = sum(isinstance(entry, Briefed) and entry.full for entry in read_entries(match.path))
    [ours] = (standing for standing in match.standings if standing.role == "babylon")
    print(f"{usage.decisions} turns, {usage.replies} requests, {usage.fallbacks} fallbacks, {restarts} fresh starts")
    print(f"The match is {match.status}: {match.reason}")
    print(f"It ends with {ours.details['cities']} cities and {ours.details['techs']} technologies")
    print(f"Characters a request: least {min(endpoint.sizes):,}, most {max(endpoint.sizes):,}")
    print(f"Input tokens at 4 characters each: {usage.input_tokens:,}, {usage.cached_tokens:,} of them cached")
    print("Median ms a call, by tenth of the game:", " ".join(f"{ms:.1f}" for ms in tenths))
    fits = max(endpoint.sizes) // 4 < WINDOW
    return usage.decisions == TURNS and not usage.fallbacks and fits and tenths[-1] < MOST_GROWTH * tenths[0]


class Resumed(Exception):
    pass


class StopAtOnce(Watcher):
    def begin(self, *_: object) -> None:
        raise Resumed


def late_game(seed: int, folder: Path) -> bool:
    match = longgame.play("civ", seed=seed, settings=SETTINGS | {"turns": LATE + 3}, out=folder / "late")
    groups = read_entry_groups(match.path)
    cut = next(end for group, end in groups if isinstance(group[-1], Frame) and group[-1].turn == LATE)
    groups.close()
    with (match.path / RECORD).open("r+b") as record:
        record.truncate(cut.offset + 1)
    game = read_history(match.path).restore_game(RULEBOOK)
    began = time.process_time()
    try:
        longgame.resume(match.path, watcher=StopAtOnce())
    except Resumed:
        seconds = time.process_time() - began
    print(f"Resume at turn {LATE}, from a record of {cut.offset / 1e6:.1f} MB: {seconds:.2f} s")

    restored, running = time_a_turn(type(game)(game.settings, game.seed, game.snapshot())), time_a_turn(game, skip=1)
    print(f"{'query':28} median ms  worst ms  worst just restored  most characters")
    for name, rows in sorted(running.items(), key=lambda item: -max(item[1])[0]):
        times, size = [ms for ms, _ in rows], max(size for _, size in rows)
        # Some queries need a unit that the earlier turn may not have had.
        cold = f"{max(restored[name])[0]:.1f}" if restored[name] else "-"
        print(f"{name:28} {median(times):9.1f} {max(times):9.1f} {cold:>20} {size:16,}")
    slowest = max(ms for rows in (*running.values(), *restored.values()) for ms, _ in rows)
    return seconds < RESUME_SECONDS and slowest < QUERY_MS


def time_a_turn(game: AnyGame, skip: int = 0) -> dict[str, list[tuple[float, int]]]:
    """Each query's milliseconds and characters. In the turns that are skipped they are asked too, as a player would."""
    last, random = game.turn + skip, Random(0)
    timings: dict[str, list[tuple[float, int]]] = defaultdict(list)
    while game.turn <= last:
        [role] = game.pending()
        for query in every_query(game.view(role)):
            game.guard = Guard()
            gc.disable()
            began = time.process_time()
            reply = game.call(role, query)
            spent = time.process_time() - began
            gc.enable()
            if game.turn == last:
                timings[query.name].append((1000 * spent, len(reply.text)))
        for call in RULEBOOK.bots[""](game.view(role), random):
            game.call(role, call)
    return timings


def every_query(realm: Realm) -> Iterator[Tool]:
    yield from sample_queries(realm)
    yield from (GetRules("Petra, war cart, writing, flanking, units, no such thing"), GetDiary(50))
    grid = realm.grid
    for unit in realm.units():
        far = max((city.at for city in realm.foreign_cities()), key=lambda at: grid.distance(at, unit.at), default=0)
        yield from (land.GetSettleAdvisor(unit.id), units.GetPathingEstimate(unit.id, *grid.xy(far)))
        yield units.GetPathingEstimate(unit.id, *grid.xy(grid.neighbours[far][0]))
        if unit.kind == "UNIT_TRADER":
            yield trade.GetTradeDestinations(unit.id)
    for city in realm.cities():
        yield from (cities.GetCityProduction(city.id), cities.GetPurchasableTiles(city.id))
        yield from (land.GetMapArea(*grid.xy(city.at), 4), cities.GetDistrictAdvisor(city.id, "DISTRICT_SPACEPORT"))
        yield cities.GetWonderAdvisor(city.id, list(RULES.buildings)[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["model", "late"])
    options = parser.parse_args()
    parts = {"model": model_plays, "late": late_game}
    with TemporaryDirectory() as folder:
        met = [part(options.seed, Path(folder)) for name, part in parts.items() if options.only in (None, name)]
    print("All goals are met." if all(met) else "A goal is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
