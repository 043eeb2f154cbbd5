"""What a full-press game of Diplomacy costs in requests and characters, beside AI Diplomacy on the same workload.

    python benchmarks/diplomacy_cost.py [--chapters]

Seven seats talk to a loopback OpenAI-compatible server through the real harness, with default settings. In each round
every power sends three private messages of 300 characters, and with its orders it writes 900 characters of diary.
On the still board every unit holds. On the moving board units make for centres and support attacks, and
each message carries a promise. Characters are those of the `tools` and `messages` of each request body, as JSON.
"""

import argparse
import json
import re
import sys
import time
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Barrier, BrokenBarrierError
from unittest.mock import patch

import longgame
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS, distances
from longgame.games.diplomacy.engine.orders import Hold, Move, SupportMove
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.game import Diplomacy, has_choice
from longgame.record.entries import Called, Frame, Rejected
from longgame.record.requests import Answered, Sent

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.wire import ModelServer, call

BASELINE = {"calls": 364, "sent": 3_629_000, "billed": 2_573_000, "trips": 49}
"""AI Diplomacy 91dba401 with its default prompts, from 1901 to 1904 on the still board."""

MOST_BILLED = 0.4
MOST_TRIPS = 4
MOST_GROWTH = 1.5

SATED = 9
"""On the moving board a power with this many centres keeps to its own, so that no one wins by 1921."""

Plan = dict[str, tuple[Board, dict[str, list[str]]]]
"""By phase, the board and each power's orders."""

WORDS = [
    "we",
    "hold",
    "the",
    "line",
    "and",
    "trust",
    "that",
    "peace",
    "on",
    "our",
    "border",
    "will",
    "let",
    "both",
    "of",
    "us",
    "grow",
    "next",
    "year",
]


class Stub:
    """A model that reads only the name of its power, and what its brief asks for."""

    def __init__(self, plan: Plan, moving: bool, consolidates: bool) -> None:
        self.plan, self.moving, self.consolidates = plan, moving, consolidates
        self.bill = Bill()
        self.barriers: dict[str, Barrier] = {}

    def wait_for_the_others(self, ask: str, seats: int) -> None:
        """Requests that leave together are all out before one is answered, however busy the machine is."""
        with suppress(BrokenBarrierError):
            self.barriers.setdefault(ask, Barrier(seats)).wait(timeout=10)

    def __call__(self, request):
        power = re.search(r"^You are (\w+)\.$", request.system, re.MULTILINE)[1].lower()
        ask = request.last.splitlines()[-1]
        phase = re.search(r"[SFW]\d{4}[MRA]", ask)[0]
        self.bill.add(power, int(phase[1:5]), request.body)
        board, orders = self.plan[phase]
        random = Random(f"{power} {ask}")
        if "`talk`" in ask:
            self.wait_for_the_others(ask, len(POWERS) - len(board.eliminated))
            living = [other for other in POWERS * 2 if other not in board.eliminated]
            others = [other for other in living[living.index(power) + 1 :] if other != power][:3]
            messages = [{"to": other, "text": prose(300, random)} for other in others]
            for message in messages if self.moving and orders.get(power) else ():
                message["promises"] = [{"order": random.choice(orders[power])}]
            return call("talk", messages=messages)
        self.wait_for_the_others(ask, sum(has_choice(board, other) for other in POWERS))
        memory = {"diary": prose(900, random)}
        if self.consolidates and "`summary`" in request.last:
            memory["summary"] = prose(1200, random)
        return call("submit_orders", orders=orders.get(power, []), **memory)


def prose(length: int, random: Random) -> str:
    return " ".join(random.choices(WORDS, k=length))[: length - 1] + "."


def shared_length(one: str, other: str) -> int:
    return bisect(range(min(len(one), len(other))), False, key=lambda end: one[: end + 1] != other[: end + 1])


@dataclass
class Bill:
    """By game year. The longest prefix that a request shares with an earlier one of its seat is billed at a tenth."""

    sizes: list[tuple[int, int, float]] = field(default_factory=list)
    earlier: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, seat: str, year: int, body: dict) -> None:
        text = "".join(json.dumps(body[part], separators=(",", ":")) for part in ("tools", "messages"))
        earlier = self.earlier[seat]
        place = bisect(earlier, text)
        shared = max((shared_length(text, other) for other in earlier[max(0, place - 1) : place + 1]), default=0)
        earlier.insert(place, text)
        self.sizes.append((year, len(text), len(text) - 0.9 * shared))

    def total(self, first: int, last: int) -> dict[str, float]:
        sizes = [size for size in self.sizes if first <= size[0] <= last]
        return {"calls": len(sizes), "sent": sum(size[1] for size in sizes), "billed": sum(size[2] for size in sizes)}


def plan_game(choose: Callable[[Board, str], list[str]]) -> Plan:
    plan, board = {}, Board()
    while not board.is_over and board.phase.year <= 1921:
        orders = {power: choose(board, power) for power in board.to_order}
        plan[board.name] = board, orders
        board = board.resolve(orders)
    return plan


def hold(board: Board, power: str) -> list[str]:
    return [f"{unit} H" for unit in board.units_of(power)]


def advance(board: Board, power: str) -> list[str]:
    """Each unit supports an attack of its own power if it can, and otherwise heads for a centre that is not its own."""
    random, options = Random(f"{board.name} {power}"), board.options(power)
    if board.phase.step is not Step.MOVEMENT:
        orders = [str(random.choice(choices[:-1] or choices)) for choices in options.values()]
        return orders[: abs(board.adjustment(power)) or None]
    own = board.centers_of(power)
    wanted = own if len(own) >= SATED else [center for center in CENTERS if center not in own]

    def remoteness(order: Hold | Move) -> float:
        steps = distances(order.destination if isinstance(order, Move) else order.unit.location, order.unit.kind)
        return min(steps.get(center, 9) for center in wanted) + 1.5 * random.random()

    orders, attacks = [], []
    for choices in options.values():
        supports = [one for one in choices if isinstance(one, SupportMove) and (one.aided, one.destination) in attacks]
        steps = [one for one in choices if isinstance(one, Hold) or (isinstance(one, Move) and not one.via)]
        order = supports[0] if supports else min(steps, key=remoteness)
        if isinstance(order, Move) and order.destination in board.units:
            attacks.append((order.unit, order.destination))
        orders.append(str(order))
    return orders


def round_trips(match: longgame.Match) -> Counter[str]:
    """For each phase, the longest chain of requests in which each left after the one before was answered."""
    trips: Counter[str] = Counter()
    depths: dict[str, int] = {}
    for entry in match.entries():
        if isinstance(entry, Frame):
            phase = entry.name
        elif isinstance(entry, Sent):
            depths[entry.role] = trips[phase] + 1
        elif isinstance(entry, Answered):
            trips[phase] = max(trips[phase], depths[entry.role])
        elif isinstance(entry, Rejected) or (isinstance(entry, Called) and (entry.fault or entry.fallback)):
            raise RuntimeError(f"The stub's reply was not taken: {entry}")
    return trips


def measure(plan: Plan, years: int, moving: bool = False, consolidates: bool = True) -> tuple[Bill, Counter[str]]:
    stub = Stub(plan, moving, consolidates)
    with ModelServer(stub, keep=False) as server, TemporaryDirectory() as folder:
        seats = [server.player()] * len(POWERS)
        # The stub is free. Near a spending cap, requests would wait for each other.
        settings = {"years": years, "price": "0"}
        match = longgame.play("diplomacy", seats, seed=1, settings=settings, out=Path(folder) / "match")
        if match.reason != "year_limit":
            raise RuntimeError(f"The match stopped early: {match.reason}")
        return stub.bill, round_trips(match)


def row(name: str, figures: dict[str, float]) -> str:
    share = figures["billed"] / BASELINE["billed"]
    counts = "".join(f"{figures[key]:>12,.0f}" for key in ("calls", "sent", "billed", "trips"))
    return f"{name:44}{counts}{share:>12.1%}"


def four_years(name: str, plan: Plan, **stub: bool) -> bool:
    bill, trips = measure(plan, 4, **stub)
    figures = bill.total(1901, 1904) | {"trips": trips.total()}
    print(row(name, figures))
    return (
        figures["billed"] <= MOST_BILLED * BASELINE["billed"]
        and figures["sent"] <= BASELINE["sent"]
        and max(trips.values()) <= MOST_TRIPS
    )


def twenty_years(name: str, plan: Plan, **stub: bool) -> bool:
    bill, trips = measure(plan, 21, **stub)  # The last year has no winter, which would flatter it.
    early, late = bill.total(1904, 1904), bill.total(1920, 1920)
    growth = {key: late[key] / early[key] for key in ("sent", "billed")}
    per_call = growth["billed"] * early["calls"] / late["calls"]
    print(f"{name:44}{growth['sent']:>12.2f}{growth['billed']:>12.2f}{per_call:>12.2f}{max(trips.values()):>12}")
    return max(growth.values()) <= MOST_GROWTH and max(trips.values()) <= MOST_TRIPS


def compare_chapters(plan: Plan) -> None:
    """Where the conversation could start again. The game does so at each phase."""
    starts = {
        "phase": lambda game: game.turn,
        "season, with its retreats and winter": lambda game: 2 * game.board.phase.year + (game.turn_name[0] != "S"),
        "year": lambda game: game.board.phase.year,
    }
    for name, chapter in starts.items():
        with patch.object(Diplomacy, "chapter", property(chapter)):
            four_years(f"  each {name}", plan, moving=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--chapters", action="store_true", help="also try restarting conversations less often")
    arguments = parser.parse_args()
    still, moving = plan_game(hold), plan_game(advance)

    print(f"{'1901 to 1904':44}{'calls':>12}{'sent':>12}{'billed':>12}{'round trips':>12}{'of baseline':>12}")
    print(row("AI Diplomacy, still board", BASELINE))
    met = [four_years("still board", still), four_years("still board, never consolidating", still, consolidates=False)]
    four_years("moving board (the baseline has none)", moving, moving=True)
    if arguments.chapters:
        print("moving board, restarting")
        compare_chapters(moving)

    print(f"\n{'1920 against 1904':44}{'sent':>12}{'billed':>12}{'per call':>12}{'most trips':>12}")
    for name, plan in (("still board", still), ("moving board", moving)):
        met.append(twenty_years(name, plan, moving=plan is moving))
        met.append(twenty_years(f"{name}, never consolidating", plan, moving=plan is moving, consolidates=False))
    print(f"\nTargets {'met' if all(met) else 'MISSED'}. CPU time, the server's included: {time.process_time():.0f} s.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
