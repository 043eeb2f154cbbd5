"""How often Diplomacy's analysis finds blunders and brilliant moves, whether its findings are true, and its speed.

It plays bot games with two random seats, and imports the saved games given. Each blunder's text is read back and its
better orders are played in the `diplomacy` package: the run fails unless every one wins the centres that it names. They
are also tried against fresh sets of rival orders, which shows how often the analysis missed a risk in them.

    python -m benchmarks.diplomacy_blunders [--games 14] [--trials 100] [SAVED_GAME.json]...
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import longgame
from benchmarks.diplomacy_agreement import concerted_orders, package_game
from benchmarks.diplomacy_bots import share
from longgame.analysis import examine
from longgame.core.measures import Finding
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS
from longgame.record.entries import Happened

MEASURES = ("blunders", "centers_blundered", "brilliant_moves", "threats_ignored", "orders_at_odds")
_BLUNDER = re.compile(r"would have (?:kept|had) (.*) with (.*), in place of")

Orders = dict[str, list[str]]


def fall_of(events: list[Happened], phase: str) -> tuple[Board, Orders]:
    told = [event for event in events if event.data["phase"] == phase]
    board = next(Board.from_dict(event.data["position"]) for event in told if event.event == "phase_began")
    resolved = (event.data for event in told if event.event == "orders_resolved")
    return board, {one["power"]: [result["order"] for result in one["results"] if result["unit"]] for one in resolved}


def held(before: Board, after: Board, power: str) -> set[str]:
    """The power's centres after the movement, whether or not retreats are still to come."""
    return {center for center in CENTERS if (after.occupiers.get(center) or before.centers.get(center)) == power}


def in_the_package(board: Board, orders: Orders) -> Board:
    game = package_game(board)
    for power, given in orders.items():
        game.set_orders(power.upper(), given)
    game.process()
    return Board.from_dict(game.get_state())


def check(blunder: Finding, events: list[Happened], trials: int) -> Counter[str]:
    board, orders = fall_of(events, blunder.turn_name)
    power, parts = blunder.role, _BLUNDER.search(blunder.text)
    assert parts
    centers, better = (re.split(", | and ", part) for part in parts.groups())
    mended = list({order[:5]: order for order in (*orders[power], *better)}.values())
    had, has = (held(board, in_the_package(board, orders | {power: own}), power) for own in (orders[power], mended))
    true = has >= had | set(centers) and had.isdisjoint(centers)
    if not true:
        print(f"Not confirmed: {blunder.text} {board!r} {orders}")
    random, worse, ahead = Random(blunder.text), 0, 0
    for _ in range(trials):
        others = concerted_orders(board, random)
        real, other = (
            len(held(board, board.resolve({**others, power: own}), power)) for own in (orders[power], mended)
        )
        worse, ahead = worse + (other < real), ahead + (other > real)
    return Counter(blunders=1, confirmed=true, risky=worse > 0, worse=worse, ahead=ahead, trials=trials)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("saved", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=14)
    parser.add_argument("--trials", type=int, default=100)
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    checks: Counter[str] = Counter()
    timings = []
    with TemporaryDirectory() as scratch:
        matches = [longgame.import_match(file, Path(scratch, file.stem)) for file in options.saved]
        for seed in range(options.games):
            seats = {POWERS[(seed + offset) % len(POWERS)]: "bot:random" for offset in (0, 3)}
            matches.append(longgame.play("diplomacy", seats, seed=seed, out=Path(scratch, str(seed))))
        for match in matches:
            began = process_time()
            analysis = examine(match.path)
            seconds = process_time() - began
            events = [entry for entry in match.entries() if isinstance(entry, Happened)]
            falls = sum(bool(re.fullmatch(r"F\d+M", phase)) for phase in {event.data["phase"] for event in events})
            timings.append((falls, seconds))
            for seat in analysis.seats.values():
                for name in seat.measures.keys() & MEASURES:
                    tally = seat.measures[name]
                    group = totals["saved games" if analysis.source else seat.player]
                    group.update({name: int(tally.total), f"{name} of": int(tally.count)})
            for finding in analysis.findings:
                if finding.kind == "blunder":
                    checks += check(finding, events, options.trials)
    for name, group in totals.items():
        print(
            name, *(f"  {measure}: {share(group[measure], group[f'{measure} of'])}" for measure in MEASURES), sep="\n"
        )
    print(f"The package confirms {checks['confirmed']} of {checks['blunders']} blunders.")
    print(
        f"Of {checks['trials']} fresh trials, the better orders won in {checks['ahead']} and lost in {checks['worse']}."
    )
    print(f"{checks['risky']} blunders had a trial that they lost.")
    falls, seconds = max(timings)
    print(f"The longest game, of {falls} years, took {seconds:.2f} s; the slowest {max(s for _, s in timings):.2f} s.")
    return checks["confirmed"] != checks["blunders"]


if __name__ == "__main__":
    sys.exit(main())
