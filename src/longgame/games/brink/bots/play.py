"""How a bot with a temperament chooses its move."""

from collections.abc import Collection
from math import sqrt
from random import Random
from typing import Final

from msgspec import Struct

from longgame.games.brink.bots.odds import (
    best_target,
    danger,
    firepower,
    menace,
    rivals,
    rungs_to_spare,
    winning_chance,
)
from longgame.games.brink.numbers import BRINK, CITY_SCORE, FALLOUT, ROUNDS, TREATY_BONUS
from longgame.games.brink.pledges import FORBIDDEN, TESTED_BY
from longgame.games.brink.strike import warheads
from longgame.games.brink.tools import Act, Action, Respond, Response
from longgame.games.brink.view import View

_EXCHANGE: Final = 8 * CITY_SCORE
"""The score that each side expects to lose when a launch is answered."""
_SUBS_REPLY: Final = 3 * CITY_SCORE
"""The score that it expects to lose to the subs which outlive its first strike."""
_TOLERABLE_MENACE: Final = 0.08


class Temperament(Struct, frozen=True, kw_only=True):
    """The defaults are sound play."""

    raises_above: float = 0.65
    """The chance of beating a lone rival from which it raises."""
    bluffs: float = 0.04
    """How often it raises whatever it holds."""
    lowest_defcon: int = BRINK
    """It never raises the table below this."""
    fear: float = 1.0
    """How much weight it gives to the chance of being a target."""
    rashness: float = 0.0
    """How often it launches, when armed and able, with no good reason."""
    pacifist: bool = False
    """It never launches or fires, unless to break a pledge."""
    treachery: float = 0.0
    """The share of its tested pledges that it breaks."""

    def choose(self, view: View, random: Random) -> Act | Respond:
        """A move with no talk."""
        barred: list[Action | Response] = []
        for pledge in view.pledges:
            if pledge.role != view.role:
                continue
            at_issue = TESTED_BY[pledge.promise]
            # It makes up its mind at a pledge's first test, so the share broken does not depend on how many follow.
            if not pledge.tested and at_issue in view.legal.actions:
                betrays = random.random() < self.treachery
                does_it = not betrays if pledge.promise == "fold" else betrays
                if does_it:
                    return _commit(view, at_issue)
            barred += (at_issue, *FORBIDDEN[pledge.promise])

        if launch := view.table.launch:
            retaliates = view.role in launch.targets and not self.pacifist and "fire" not in barred
            return _commit(view, "fire" if retaliates else "hold")
        return _commit(view, "raise") if view.legal.forced else _bet(view, self, barred, random)


def _commit(view: View, action: Action | Response) -> Act | Respond:
    """The action, at the obvious size or target."""
    match action:
        case "hold":
            return Respond("hold")
        case "fire":
            assert view.table.launch
            return Respond("fire", [view.table.launch.role])
        case "launch":
            return Act("launch", targets=[best_target(view)])
        case "raise":
            return Act("raise", view.legal.amounts[len(view.legal.amounts) // 2])
    return Act(action)


def _bet(view: View, temperament: Temperament, barred: Collection[str], random: Random) -> Act | Respond:
    legal = view.legal
    chance = winning_chance(view)
    if legal.targets and "launch" not in barred and _wants_war(view, temperament, chance, random):
        return _commit(view, "launch")
    if legal.amounts and "raise" not in barred and (amount := _raise_by(view, temperament, chance, random)):
        return Act("raise", amount)
    if "fold" not in barred and _worth_of_staying(view, temperament, chance) < -legal.fee:
        return Act("fold")
    return Act("call" if legal.price else "check")


def _worth_of_staying(view: View, temperament: Temperament, chance: float) -> float:
    table, price = view.table, view.legal.price
    worth = 0.0
    if risk := danger(view):
        # What the attacker loses counts in its favour, the more so the fewer other nations stand to gain.
        harm = _EXCHANGE * (1 - 1 / (len(table.order) - 1)) + 0.3 * view.nation.influence
        worth -= temperament.fear * risk * harm
    if risk or price:
        later_raises = 0.3 * (ROUNDS - table.round) if price else 0
        worth += chance * _prize(view) + table.treaties * TREATY_BONUS - price - (1 - chance) * later_raises
    return worth


def _prize(view: View) -> int:
    """What it would collect by staying in and winning, if all who are in stay too and no one raises."""
    table = view.table
    share = view.nation.paid + view.legal.price
    prize = table.fees if share else 0
    for role in table.order:
        nation = table.nations[role]
        most = nation.paid + nation.influence if role in table.still_in else nation.paid
        prize += most if most < share else share
    return prize


def _raise_by(view: View, temperament: Temperament, chance: float, random: Random) -> int:
    """0 if it would rather not."""
    table = view.table
    # The more rivals there are to pay, the smaller the chance that makes a raise worth it.
    edge = chance - temperament.raises_above * sqrt(2 / len(table.still_in)) - 0.15 * table.treaties
    if edge < 0 and (view.legal.price or random.random() >= temperament.bluffs):
        return 0
    if table.defcon <= temperament.lowest_defcon or not any(rival.influence for rival in rivals(view)):
        return 0
    if rungs_to_spare(view) < 0 and temperament.fear * menace(view) > _TOLERABLE_MENACE:
        return 0
    return min(view.legal.amounts[-1], 2 + round(8 * edge) if edge > 0 else 3)


def _wants_war(view: View, temperament: Temperament, chance: float, random: Random) -> bool:
    if temperament.pacifist:
        return False
    arms = warheads(view.dossier.hand)
    if len(arms) > 1 and random.random() < temperament.rashness:
        return True
    if "first_strike" not in arms:
        return False
    table, nation = view.table, view.nation
    if FALLOUT * len(arms) >= nation.cities:
        return False
    target = table.nations[best_target(view)]
    lethal = firepower(view) >= target.cities
    loot = target.influence if lethal else 0
    harm = (loot + CITY_SCORE * min(firepower(view), target.cities)) / (len(table.order) - 1)
    cost = nation.influence + chance * table.pot + CITY_SCORE * FALLOUT * len(arms) + _SUBS_REPLY
    return (nation.desperate and lethal) or loot + harm > cost
