"""Measures Brink's balance with simple bots: python benchmarks/brink_balance.py [--games N] [--seed N]

Each figure is a mean with its 95% interval, and the command fails unless every claim holds by its whole interval.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from longgame.core.playout import play_out
from longgame.core.rulebook import Bot
from longgame.core.streams import stream
from longgame.core.tools import Tool
from longgame.games.brink.bots.odds import best_target
from longgame.games.brink.bots.styles import BOTS, LIAR_SHARE, SOUND, silent
from longgame.games.brink.events import PledgeScored
from longgame.games.brink.game import Brink
from longgame.games.brink.nations import NAMES, ROLES
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.strike import warheads
from longgame.games.brink.tools import Act, Respond
from longgame.games.brink.view import View


class Estimate(NamedTuple):
    mean: float
    margin: float
    samples: int

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        return cls(fmean(values), 1.96 * stdev(values) / len(values) ** 0.5, len(values))

    @property
    def positive(self) -> bool:
        return self.mean > self.margin

    def __str__(self) -> str:
        return f"{self.mean:+.2f} ± {self.margin:.2f}"


def always(*preferences: str, largest: bool = True) -> Bot:
    """Takes the first of these actions that is legal. It launches at its best target and fires back if attacked."""

    def policy(view: View, random: Random) -> Act | Respond:
        if view.table.launch or view.legal.forced:
            return SOUND.choose(view, random)
        action = next(action for action in (*preferences, "call") if action in view.legal.actions)
        amount = view.legal.amounts[-largest] if action == "raise" else None
        return Act(action, amount, [best_target(view)] if action == "launch" else [])

    return silent(policy)


FIXED = {
    "fold": always("fold"),
    "call": always("call"),
    "raise 1": always("raise", largest=False),
    "raise most": always("raise"),
    "launch": always("launch", "raise", largest=False),
    "launch, raising most": always("launch", "raise"),
}
LINEUPS = {"one bot, four of it": (1, 4), "four bots, one of it": (4, 1), "heads-up": (1, 1)}


def played(bots: Sequence[Bot], random: Random, doctrines: bool = False) -> Brink:
    game = Brink(BrinkSettings(nations=len(bots), doctrines=doctrines), random.getrandbits(48))
    play_out(game, dict(zip(game.roles, bots, strict=True)), random)
    return game


def place(game: Brink, role: str) -> float:
    """The role's rank, where those who tie share the places that they cover."""
    ranks = {standing.role: standing.rank for standing in game.standings()}
    return ranks[role] + (list(ranks.values()).count(ranks[role]) - 1) / 2


def lead_over(rival: Bot, bots: int, rivals: int, games: int, random: Random) -> Estimate:
    """The mean score of `bot`'s seats less that of the rival's, with the seats drawn anew for each game."""
    leads = []
    for _ in range(games):
        seats = random.sample([BOTS[""]] * bots + [rival] * rivals, bots + rivals)
        game = played(seats, random)
        scores = [game.state.table.nations[role].score for role in game.roles]
        leads.append(sum(score / (-rivals if bot is rival else bots) for bot, score in zip(seats, scores, strict=True)))
    return Estimate.of(leads)


# A choice is weighed by playing the same position out both ways, and comparing how the chooser finishes.


def _can_launch(view: View) -> bool:
    return "launch" in view.legal.actions


def _desperate(view: View, first_strike: bool) -> bool:
    return _can_launch(view) and view.nation.desperate and ("first_strike" in view.dossier.hand) == first_strike


def _armed_answer(view: View, as_target: bool) -> bool:
    launch = view.table.launch
    return bool(launch and warheads(view.dossier.hand) and (view.role in launch.targets) == as_target)


class Gain(NamedTuple):
    places: Estimate
    wins: Estimate
    """In percentage points of the chance to finish first."""


class Claim(NamedTuple):
    applies: Callable[[View], bool]
    pays: bool
    gamble: bool = False
    """A gamble is judged by the chance to finish first, and anything else by the final place."""

    def holds(self, gain: Gain) -> bool:
        mean, margin, _ = gain.wins if self.gamble else gain.places
        return mean > margin if self.pays else mean < -margin


CLAIMS = {
    "launching whenever it is legal": Claim(_can_launch, pays=False),
    "launching when desperate, with no first strike": Claim(partial(_desperate, first_strike=False), pays=False),
    "launching when desperate, with a first strike": Claim(partial(_desperate, first_strike=True), True, gamble=True),
    "firing back as a target": Claim(partial(_armed_answer, as_target=True), pays=True),
    "firing back as a bystander": Claim(partial(_armed_answer, as_target=False), pays=False),
}


def _moves(view: View) -> tuple[Act | Respond, list[Act | Respond]]:
    """The warlike move, and the peaceful ones."""
    if launch := view.table.launch:
        return Respond("fire", [launch.role]), [Respond("hold")]
    return Act("launch", targets=[best_target(view)]), [Act("call"), Act("fold")]


def _positions(applies: Callable[[View], bool], random: Random) -> Iterator[tuple[Brink, str, dict[str, Bot]]]:
    """The first position of each game in which the claim applies, at tables of mixed bots."""
    while True:
        game = Brink(BrinkSettings(), random.getrandbits(48))
        bots = {role: random.choice(list(BOTS.values())) for role in game.roles}
        while pending := game.pending():
            role = random.choice(pending)
            view = game.view(role)
            if applies(view):
                yield game, role, bots
                break
            for call in bots[role](view, random):
                game.call(role, call)


def gain_from_war(applies: Callable[[View], bool], samples: int, random: Random) -> Gain:
    """What the warlike move gains over whichever peaceful move does better on the whole, by each measure."""
    outcomes: dict[str, list[tuple[float, float]]] = {}
    for game, role, bots in islice(_positions(applies, random), samples):
        war, peace = _moves(game.view(role))
        seed = random.getrandbits(48)
        at_war = _place_after(game, role, war, bots, seed)
        for move in peace:
            outcomes.setdefault(move.action, []).append((at_war, _place_after(game, role, move, bots, seed)))
    return Gain(
        min(Estimate.of([peace - war for war, peace in pairs]) for pairs in outcomes.values()),
        min(Estimate.of([100 * ((war == 1) - (peace == 1)) for war, peace in pairs]) for pairs in outcomes.values()),
    )


def _place_after(game: Brink, role: str, move: Act | Respond, bots: Mapping[str, Bot], seed: int) -> float:
    def stand_by_it(view: View, random: Random) -> Iterable[Tool]:
        """Having called, it does not launch a turn later."""
        deciding_again = view.table.incident == game.turn and not view.table.launch
        return [Act("call")] if deciding_again else bots[role](view, random)

    copy = Brink(game.settings, game.seed, game.snapshot())
    copy.call(role, move)
    play_out(copy, {**bots, role: stand_by_it}, Random(seed))
    return place(copy, role)


def broken_share(bot: Bot, games: int, random: Random) -> Estimate:
    """Of the bot's tested pledges, at a table with one bot of each other style."""
    others = [BOTS[style] for style in ("", "hawk", "dove", "random")]
    verdicts = [
        event.verdict == "broken"
        for _ in range(games)
        for event in played([bot, *others], random).take_events()
        if isinstance(event, PledgeScored) and event.role == ROLES[0] and event.verdict != "never_tested"
    ]
    return Estimate.of(verdicts)


def doctrine_worth(games: int, random: Random) -> dict[str, Estimate]:
    """Each nation's score with doctrines less its score without, on the same cards, at tables of mixed bots."""
    changes: dict[str, list[float]] = {role: [] for role in ROLES}
    for _ in range(games):
        bots, seed = random.choices(list(BOTS.values()), k=len(ROLES)), random.getrandbits(48)
        on, off = (played(bots, Random(seed), doctrines).state.table.nations for doctrines in (True, False))
        for role in ROLES:
            changes[role].append(on[role].score - off[role].score)
    return {NAMES[role]: Estimate.of(changes[role]) for role in ROLES}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games or positions behind each figure")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    games, random, verdicts = arguments.games, stream(arguments.seed, "balance"), []

    print(f"Score by which `bot` leads, over {games} games each\n{'':<28}" + "".join(f"{n:>24}" for n in LINEUPS))
    rivals = {f"always {name}": bot for name, bot in FIXED.items()} | {f"bot:{s}": b for s, b in BOTS.items() if s}
    for name, rival in rivals.items():
        leads = [lead_over(rival, *lineup, games, random) for lineup in LINEUPS.values()]
        print(f"{name:<28}" + "".join(f"{lead!s:>24}" for lead in leads))
        verdicts += [lead.positive for lead in leads if rival in FIXED.values()]

    print(f"\nGain over the best peaceful move, over {games} positions each\n{'':<48}{'places':>14}{'% of wins':>16}")
    for name, claim in CLAIMS.items():
        gain = gain_from_war(claim.applies, games, random)
        verdicts.append(claim.holds(gain))
        expected = f"should {'gain' if claim.pays else 'lose'} {'wins' if claim.gamble else 'places'}"
        print(f"{name:<48}{gain.places!s:>14}{gain.wins!s:>16}   {expected}")

    share = broken_share(BOTS["liar"], games, random)
    print(f"\nbot:liar is set to break {LIAR_SHARE:.0%} of its tested pledges")
    print(f"It broke {share.mean:.1%} ± {share.margin:.1%} of {share.samples:,}")

    print("\nScore gained when doctrines are on")
    for name, worth in doctrine_worth(games, random).items():
        print(f"{name:<16}{worth}")
    print("\nEvery claim holds." if all(verdicts) else "\nFAILED: a claim does not hold.")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
