"""The pace of Civ between bots, and whether its victories, wars, difficulties and bots work. About 20 minutes of CPU.

python benchmarks/civ_pace.py [pace] [war] [victories] [difficulty] [strength] [--seeds 20] [--first-seed N] [--jobs N]
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise
from statistics import mean, median, quantiles, stdev
from typing import get_args

from longgame.core.streams import stream
from longgame.games.civ.api.views import Standing, Victory
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.scenarios import NAMES
from longgame.testing.playthrough import new_game

CHECKPOINTS = (150, 170)
STUDENT_95 = 2.093
"""For 20 seeds. It is a little too wide for more."""


@dataclass
class Story:
    ending: str = ""
    turns: int = 0
    captures: int = 0
    scores: list[float] = field(default_factory=list)
    ranks: list[int] = field(default_factory=list)
    standings: dict[int, list[Standing]] = field(default_factory=dict)


def play(settings: dict, seed: int, styles: dict[int, str] | None = None) -> Story:
    """A game through the tools, as in a match, but with no record."""
    game, story, owners = new_game(RULEBOOK, settings, seed), Story(), {}
    while pending := game.pending():
        [role] = pending
        if game.turn in CHECKPOINTS and game.turn not in story.standings:
            story.standings[game.turn] = [game.view(each).standing() for each in game.roles]
        bot = RULEBOOK.bots[(styles or {}).get(game.roles.index(role), "")]
        for call in bot(game.view(role), stream(seed, role, game.turn)):
            game.call(role, call)
        game.take_events()
        before, owners = owners, {place: city.owner for place, city in game.world.cities.items()}
        story.captures += sum(before.get(place, owner) != owner for place, owner in owners.items())
    by_role = {standing.role: standing for standing in game.standings()}
    story.ending, story.turns = game.ending, game.turn
    story.scores, story.ranks = ([getattr(by_role[role], name) for role in game.roles] for name in ("score", "rank"))
    return story


def report(passed: bool, text: str) -> bool:
    print(f"{'ok   ' if passed else 'SHORT'} {text}", flush=True)
    return passed


def spread(values: list[float]) -> str:
    low, middle, high = quantiles(values, n=4)
    return f"median {middle:g}, quartiles {low:g} to {high:g}, range {min(values):g} to {max(values):g}"


@cache
def games_of(scenario: str, run, seeds) -> list[Story]:
    return list(run(partial(play, {"scenario": scenario}), seeds))


def pace(run, seeds) -> list[bool]:
    stories = [story for story in games_of("ground_control", run, seeds) if 170 in story.standings]
    cities = [civ.cities for story in stories for civ in story.standings[150]]
    science = [round(civ.science) for story in stories for civ in story.standings[170]]
    wins = [story.turns for story in stories if story.ending == "science"]
    in_band = sum(40 <= amount <= 120 for amount in science) / len(science)
    return [
        report(median(cities) >= 6, f"ground_control, cities at turn 150: {spread(cities)}"),
        report(40 <= median(science) <= 120, f"science at turn 170: {spread(science)}; {in_band:.0%} in 40 to 120"),
        report(min(wins, default=0) >= 250, f"science victories on turns {sorted(wins)}"),
    ]


def war(run, seeds) -> list[bool]:
    stories = games_of("snowflake", run, seeds)
    captures = [story.captures for story in stories]
    conquests = sorted(story.turns for story in stories if story.ending == "domination")
    bloody = sum(map(bool, captures))
    return [
        report(
            bloody > len(stories) / 2,
            f"snowflake, cities change hands in {bloody} of {len(stories)}: {spread(captures)}",
        ),
        report(len(conquests) >= 2, f"{len(conquests)} end by domination, on turns {conquests}"),
    ]


def victories(run, seeds) -> list[bool]:
    played = {scenario: games_of(scenario, run, seeds) for scenario in NAMES}
    for scenario, stories in played.items():
        turns = {kind: sorted(s.turns for s in stories if s.ending == kind) for kind in get_args(Victory)}
        print(f"      {scenario}: { {kind: ends for kind, ends in turns.items() if ends} }")
    everywhere = Counter(story.ending for stories in played.values() for story in stories)
    fair = played["ground_control"]
    kinds, middle = Counter(story.ending for story in fair), median(story.turns for story in fair)
    return [
        report(
            everywhere.keys() == set(get_args(Victory)), f"endings of {everywhere.total()} games: {dict(everywhere)}"
        ),
        report(len(kinds) >= 3 and max(kinds.values()) <= 0.75 * len(fair), f"ground_control: {dict(kinds)}"),
        report(240 <= middle <= 325, f"its median game ends on turn {middle:g}"),
    ]


def difficulty(run, seeds) -> list[bool]:
    """The first seat's score as a share of its rivals' mean, after 150 turns on the same maps."""
    shares = {}
    for level in ("prince", "king", "immortal"):
        settings = {"civs": "japan,korea,australia,netherlands", "size": "tiny", "turns": 150, "difficulty": level}
        shares[level] = [s.scores[0] / mean(s.scores[1:]) for s in run(partial(play, settings), seeds)]
    results = []
    for easy, hard in pairwise(shares):
        drops = [before - after for before, after in zip(shares[easy], shares[hard], strict=True)]
        margin = STUDENT_95 * stdev(drops) / len(drops) ** 0.5
        text = f"{easy} {mean(shares[easy]):.2f} to {hard} {mean(shares[hard]):.2f} of the rivals' score"
        results.append(report(mean(drops) > margin, f"{text}: a drop of {mean(drops):.2f} +/- {margin:.2f}"))
    return results


def strength(run, seeds) -> list[bool]:
    """Duels of 150 turns, with `bot` in each seat on each map."""
    settings = {"civs": "rome,japan", "size": "duel", "turns": 150}
    wins = [
        story.ranks[seat] < story.ranks[1 - seat]
        for seat in (0, 1)
        for story in run(partial(play, settings, styles={1 - seat: "random"}), seeds)
    ]
    return [report(mean(wins) >= 0.95, f"bot beats bot:random in {sum(wins)} of {len(wins)} duels")]


def main() -> None:
    checks = {check.__name__: check for check in (pace, war, victories, difficulty, strength)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", default=list(checks))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    with ProcessPoolExecutor(options.jobs) as pool:
        results = [result for name in options.checks for result in checks[name](pool.map, seeds)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
