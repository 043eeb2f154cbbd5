"""Whether each of Civ's creeping races can be fought. About 10 minutes of CPU.

python -m benchmarks.civ_races [religious] [culture] [diplomatic] [--forks 20] [--first-seed 1000] [--jobs N]

Four bots play a tiny map where only that race wins early. The second runs it, and none watches. When any rival of the
first seat is half way there the game is forked, and the first seat goes on once blind and once watching.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from statistics import mean, stdev

from scipy.stats import t

from benchmarks.civ_pace import report
from longgame.core.game import as_stored
from longgame.core.streams import stream
from longgame.games.civ.bots.character import Character
from longgame.games.civ.bots.turn import play_turn
from longgame.games.civ.engine.prospects import progress
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.tools.translation import through_tools
from longgame.testing.playthrough import new_game

RACES = ("religious", "culture", "diplomatic")
SETTINGS = {"civs": "netherlands,japan,scotland,australia", "size": "tiny", "map": "pangaea", "difficulty": "prince"}
FORK_AT, LAST_FORK, NEVER = 0.5, 270, 331


def play_on(game, race: str, watchful: bool, until=lambda: False) -> None:
    cast = [Character("science", watchful), Character(race, False), *[Character("science", False)] * 2]
    while (pending := game.pending()) and not until():
        [role] = pending
        bot = through_tools(partial(play_turn, cast[game.roles.index(role)]))
        for call in bot(game.view(role), stream(game.seed, role, game.turn)):
            game.call(role, call)
        game.take_events()


def fork(race: str, seed: int) -> tuple[int, int] | None:
    """The turn of a rival's win against the blind seat, and against the watchful one. None if none got half way."""
    game = new_game(RULEBOOK, SETTINGS | {"victories": [race]}, seed)
    world = game.world

    def is_time() -> bool:
        return game.turn > LAST_FORK or any(progress(world, civ, race) >= FORK_AT for civ in world.civs[1:])

    play_on(game, race, False, is_time)
    if game.ending or game.turn > LAST_FORK:
        return None
    saved, turns = as_stored(game.snapshot()), []
    for watchful in (False, True):
        branch = RULEBOOK.game(game.settings, seed, saved)
        play_on(branch, race, watchful)
        turns.append(branch.turn if branch.ending == race and branch.world.state.winner else NEVER)
    return turns[0], turns[1]


def check(pool, race: str, wanted: int, first_seed: int) -> bool:
    pairs, seeds = [], count(first_seed)
    while len(pairs) < wanted:
        pairs += filter(None, pool.map(partial(fork, race), list(islice(seeds, wanted - len(pairs)))))
    delays = [watched - blind for blind, watched in pairs]
    margin = t.ppf(0.975, len(delays) - 1) * stdev(delays) / len(delays) ** 0.5
    blind, watched = (sum(turn < NEVER for turn in turns) for turns in zip(*pairs, strict=True))
    return report(
        mean(delays) > margin,
        f"{race}: {len(pairs)} forks from {next(seeds) - first_seed} seeds. A rival wins {blind} against the blind bot "
        f"and {watched} against the watchful one, later by {mean(delays):.1f} +/- {margin:.1f} turns. {pairs}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("races", nargs="*", default=RACES)
    parser.add_argument("--forks", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        results = [check(pool, race, options.forks, options.first_seed) for race in options.races]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
