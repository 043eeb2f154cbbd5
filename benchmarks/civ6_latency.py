"""What the bridge to Civilization VI adds to a tool's call over loopback. Exits with 1 if any adds 20 ms.

    python -m benchmarks.civ6_latency [--repeats 5]

Every read and every action of the tests is called on the stand-in, with a map of 74 by 46, as is skip_remaining_units
with 100 more units. What is added is the call's wall-clock time less the time inside Lua, which in a real match is the
game's. That leaves both ends of the socket, the decoding, the tool's wording, and for an action the check before it and
the looks that confirm it. Each call's figure is its median. The CPU time is given too, since a busy machine stretches
the other.
"""

import argparse
import os
import sys
import time
from collections import defaultdict
from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory

from longgame.games.civ.civ6 import machine
from longgame.games.civ.tools.guard import Guard
from tests.games.civ.civ6.helpers import Player
from tests.games.civ.civ6.server import Server
from tests.games.civ.civ6.test_tools import ACTIONS

GOAL_MS = 20
SIZE = (74, 46)
ARMY = ("for n = 1, 100 do spawn(0, 'WARRIOR', 20 + n % 10, 10 + n % 11) end", ("skip_remaining_units", {}), "")


def timed(player, tool, arguments):
    """In ms of wall-clock and of CPU time outside Lua, and in requests."""
    server, player.game._guard = player.server, Guard()

    def clocks():
        wall, cpu = time.perf_counter() - server.seconds, time.process_time() - server.cpu_seconds
        return 1000 * wall, 1000 * cpu, len(server.commands)

    before = clocks()
    reply = player(tool, **arguments)
    after = clocks()
    assert "UNCONFIRMED" not in reply and not player.notices, reply
    return [end - start for start, end in zip(before, after, strict=True)]


def measure(server, repeats):
    """The figures of each read, and of each action."""
    reads, actions = defaultdict(list), defaultdict(list)
    with closing((player := Player(server)).game):
        calls = {call.name: call.arguments() for call in player.game.options(player.role) if call.read_only}
        for tool, arguments in list(calls.items()) * repeats:
            reads[tool].append(timed(player, tool, arguments))
        for number, (before, (tool, arguments), _) in list(enumerate([*ACTIONS, ARMY])) * repeats:
            if tool != "concede":
                server.lua(f"S.pending, S.talks, S.deals = {{}}, {{}}, {{}} late{SIZE} {before}\nlook()")
                player.game.course.realm.errands.clear()
                player("get_game_overview")
                actions[f"{tool} {arguments.get('action', '')} #{number}"].append(timed(player, tool, arguments))
    return {"reads": reads, "actions": actions}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats, slowest = parser.parse_args().repeats, 0
    with TemporaryDirectory() as folder, closing(Server(folder, "late", size=SIZE)) as server:
        os.environ.update({machine.TUNER: str(server.port), machine.FOLDER: folder})
        for kind, calls in measure(server, repeats).items():
            medians = {name: [median(column) for column in zip(*runs, strict=True)] for name, runs in calls.items()}
            print(f"{len(medians)} {kind}")
            for column, unit in enumerate(("ms added", "ms of CPU", "requests")):
                figures = {name: row[column] for name, row in medians.items()}
                worst = max(figures, key=figures.get)
                print(f"  {unit}: median {median(figures.values()):.1f}, most {figures[worst]:.1f} ({worst})")
            slowest = max(slowest, *(row[0] for row in medians.values()))
    sys.exit(slowest >= GOAL_MS)


if __name__ == "__main__":
    main()
