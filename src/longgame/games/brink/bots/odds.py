"""A bot's estimates: of winning the showdown, of being launched at, and of what its own launch would do."""

from math import erf, sqrt
from typing import Final

from longgame.games.brink.cards import ARSENAL, CARD_MEAN, CARD_VARIANCE, POINTS, points
from longgame.games.brink.nations import Role
from longgame.games.brink.numbers import BRINK, HAND, ROUNDS
from longgame.games.brink.state import Credit, Nation, known_cards
from longgame.games.brink.strike import warheads
from longgame.games.brink.view import View

_UNVERIFIED: Final = 1.0
"""The points expected of a card that may be a silo or a dud."""

_SPREAD: Final = [sqrt(2 * CARD_VARIANCE * unseen + 1) for unseen in range(HAND + 1)]
"""The scale of the error function for a hand with so many cards unseen."""

_TELL: Final = 2.5
"""The points above the average that a raise suggests, from a nation that seldom raises."""
_ACCIDENT: Final = 0.13
"""About the chance that the next crisis card lowers DEFCON."""


def raise_rate(nation: Nation) -> float:
    """Its share of turns spent raising, starting from a guess that the evidence soon outweighs."""
    return (nation.raises + 0.5) / (nation.turns - nation.turns_at_brink + 3)


def winning_chance(view: View) -> float:
    """Of having the most points at a showdown against all who are still in."""
    table, hand = view.table, view.dossier.hand
    lead = points(hand) - len(hand) * CARD_MEAN
    # Its own cards to come meet every rival at once, so it averages over a good draw and a bad one.
    swing = sqrt((HAND - len(hand)) * CARD_VARIANCE)
    seen: dict[Role, list[float]] = {}
    if table.shown or table.exposed or view.dossier.spied:
        for (owner, _), face in known_cards(table, view.dossier).items():
            seen.setdefault(owner, []).append((_UNVERIFIED if face == "unverified_silo" else POINTS[face]) - CARD_MEAN)
    if_good = if_bad = 0.5
    for role in table.still_in:
        if role == view.role:
            continue
        rival, margin, spread = table.nations[role], lead, _SPREAD[HAND]
        if role in seen:
            margin, spread = lead - sum(seen[role]), _SPREAD[HAND - len(seen[role])]
        if rival.raised and not rival.desperate:
            margin -= _TELL * sqrt(rival.raised) * max(0.0, 1 - 1.5 * raise_rate(rival))
        if_good *= 0.5 + 0.5 * erf((margin + swing) / spread)
        if_bad *= 0.5 + 0.5 * erf((margin - swing) / spread)
    return if_good + if_bad


def danger(view: View) -> float:
    """The chance of being a launch's target, if it stays in, before its next chance to fold."""
    table = view.table
    rungs, others = table.defcon - BRINK, len(table.still_in) - 1
    if rungs > others or (table.round == ROUNDS and len(table.to_act) == 1):
        return 0.0
    # It takes one rival to go down each rung, and another to launch.
    descent = max(map(raise_rate, rivals(view))) if rungs < others else _ACCIDENT
    return descent**rungs * menace(view) / sqrt(others)


def rungs_to_spare(view: View) -> float:
    """How far above the brink the table would end after a raise now, if rivals go on raising as they have."""
    table = view.table
    return table.defcon - 1 - BRINK - sum(map(raise_rate, rivals(view))) * (ROUNDS - table.round + 1)


def menace(view: View) -> float:
    """The chance that some rival still in would launch if each could."""
    peace = 1.0
    for role in view.table.still_in:
        if role != view.role:
            peace *= 1 - _trigger_finger(view, role, view.table.nations[role])
    return 1 - peace


def rivals(view: View) -> list[Nation]:
    return [view.table.nations[role] for role in view.table.still_in if role != view.role]


def _trigger_finger(view: View, role: Role, rival: Nation) -> float:
    """The chance that the rival launches when it can. One that raises all the time is trusted least."""
    guess = 0.3 if rival.desperate else 0.4 * raise_rate(rival) ** 2
    chance = (rival.launches + guess) / (rival.turns_at_brink + 1)
    for pledge in view.pledges:
        if pledge.role == role and pledge.promise in ("no_launch", "hold_fire"):
            credit = view.dossier.credit_of.get(role, Credit())
            return chance * (credit.broken + 0.5) / (credit.kept + credit.broken + 1)
    return chance


def firepower(view: View) -> int:
    """The cities that its warheads would destroy if none were stopped."""
    return sum(ARSENAL[card].cities for card in warheads(view.dossier.hand))


def best_target(view: View) -> Role:
    """The richest rival that it might eliminate or, failing that, the one with the highest score."""
    nations, power = view.table.nations, firepower(view)
    doomed = [role for role in view.legal.targets if nations[role].cities <= power]
    if doomed:
        return max(doomed, key=lambda role: nations[role].influence)
    return max(view.legal.targets, key=lambda role: nations[role].score)
