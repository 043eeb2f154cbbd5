"""Tests that the deal is fair, and measures the luck of a match.

A hand here is all five cards that lay ready for a nation, whether or not it stayed to see them. Counting only the
hands that were played out would favour strong ones, since weak ones fold.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import Final

from msgspec import Struct

from longgame.core.errors import BadInput
from longgame.core.playout import play_out
from longgame.core.rulebook import Bot, Findings
from longgame.core.streams import stream
from longgame.core.text import counted
from longgame.games.brink.bots.styles import SOUND, silent
from longgame.games.brink.cards import ARSENAL_DECK, CARD_MEAN, CARD_VARIANCE
from longgame.games.brink.events import Shuffled
from longgame.games.brink.game import Brink
from longgame.games.brink.nations import NAMES, ROLES, Role
from longgame.games.brink.numbers import HAND
from longgame.games.brink.settings import BrinkSettings
from longgame.record.entries import Happened
from longgame.record.reading import read_entries

FAIR_MEAN: Final = HAND * CARD_MEAN
FAIR_DEVIATION: Final = sqrt(HAND * CARD_VARIANCE * (len(ARSENAL_DECK) - HAND) / (len(ARSENAL_DECK) - 1))
FALSE_ALARMS: Final = 0.001
"""The most often that a fair deck fails the audit, over all of its tests together."""


class Tally(Struct):
    """The hands of one seat or position. Each comes from another shuffle, so they are independent."""

    hands: int = 0
    points: int = 0
    best: int = 0
    """How often no hand at the table was better."""

    @property
    def mean(self) -> float:
        return self.points / self.hands

    @property
    def z(self) -> float:
        """How many standard errors the mean lies above the fair one."""
        return (self.mean - FAIR_MEAN) * sqrt(self.hands) / FAIR_DEVIATION

    def data(self) -> dict[str, float]:
        return {"hands": self.hands, "mean": round(self.mean, 4), "z": round(self.z, 3), "best": self.best}


class Tallies:
    def __init__(self) -> None:
        self.seats: dict[Role, Tally] = defaultdict(Tally)
        self.positions: dict[int, Tally] = defaultdict(Tally)

    def add(self, points: Mapping[Role, int]) -> None:
        """Count one incident's hands, given in acting order."""
        best = max(points.values())
        for position, (role, hand) in enumerate(points.items(), 1):
            for tally in (self.seats[role], self.positions[position]):
                tally.hands += 1
                tally.points += hand
                tally.best += hand == best


def audit(*, match: Path | None, tournaments: int, seed: int, advance: Callable[[], None]) -> Findings:
    return luck(match) if match else fairness(tournaments, seed, advance)


def fairness(tournaments: int, seed: int, advance: Callable[[], None], game: type[Brink] = Brink) -> Findings:
    """Play tournaments between sound bots, and test each seat's and each position's mean hand."""
    random, tallies = stream(seed, "audit"), Tallies()
    bots: dict[str, Bot] = dict.fromkeys(ROLES, silent(SOUND.choose))
    for _ in range(tournaments):
        tournament = game(BrinkSettings(), random.getrandbits(48))
        play_out(tournament, bots, random)
        for event in tournament.take_events():
            if type(event) is Shuffled:
                tallies.add(dict(zip(event.order, event.points, strict=True)))
        advance()

    rows = {NAMES[role]: tallies.seats[role] for role in ROLES}
    rows |= {f"Position {position}": tally for position, tally in tallies.positions.items()}
    # Hands at one table are not independent of each other. Bonferroni's bound holds whatever their correlation.
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / (2 * len(rows)))
    suspects = [name for name, tally in rows.items() if abs(tally.z) > limit]
    hands = sum(tally.hands for tally in tallies.seats.values())
    visible = limit * FAIR_DEVIATION / sqrt(hands / len(ROLES))
    lines = [
        f"{counted(tournaments, 'tournament')} from seed {seed}, {hands:,} hands. A fair mean is {FAIR_MEAN:.3f}.",
        f"{'':<14}{'hands':>10}{'mean':>8}{'z':>8}",
        *(f"{name:<14}{tally.hands:>10,}{tally.mean:>8.3f}{tally.z:>+8.2f}" for name, tally in rows.items()),
        f"The limit is |z| = {limit:.2f}, about {visible:.3f} points a hand. "
        f"A fair deck exceeds it at most once in {1 / FALSE_ALARMS:,.0f} audits.",
        f"FAILED: the deal is not fair to {', '.join(suspects)}." if suspects else "PASSED: no sign of an unfair deal.",
    ]
    data = {
        "tournaments": tournaments,
        "seed": seed,
        "hands": hands,
        "expected": FAIR_MEAN,
        "false_alarm_rate": FALSE_ALARMS,
        "z_limit": limit,
        "seats": {role: tallies.seats[role].data() for role in ROLES},
        "positions": {str(position): tally.data() for position, tally in tallies.positions.items()},
    }
    return Findings(not suspects, "\n".join(lines), data)


def luck(match: Path) -> Findings:
    """How good each seat's cards were. Luck is no fault, so this always passes."""
    tallies = Tallies()
    for entry in read_entries(match):
        if isinstance(entry, Happened) and entry.event == "shuffled":
            tallies.add(dict(zip(entry.data["order"], entry.data["points"], strict=True)))
    if not tallies.seats:
        raise BadInput(f"{match} holds no deal of Brink.")

    seats = dict(sorted(tallies.seats.items(), key=lambda seat: -seat[1].z))
    beaten = {role: NormalDist().cdf(tally.z) for role, tally in seats.items()}
    lines = [
        f"A fair hand averages {FAIR_MEAN:.3f}. All five cards count, also those that a nation did not stay to see.",
        f"{'':<14}{'hands':>6}{'mean':>8}{'z':>7}{'best hand':>11}{'luckier than':>14}",
        *(
            f"{NAMES[role]:<14}{tally.hands:>6}{tally.mean:>8.3f}{tally.z:>+7.2f}{tally.best:>11}{beaten[role]:>14.1%}"
            for role, tally in seats.items()
        ),
        "The last column is the share of fair deals of the same length that would have been worse.",
    ]
    data = {role: tally.data() | {"percentile": round(100 * beaten[role], 2)} for role, tally in seats.items()}
    return Findings(True, "\n".join(lines), {"match": str(match), "expected": FAIR_MEAN, "seats": data})
