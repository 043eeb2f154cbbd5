"""Which of its promises the liar breaks: a set share, and among them those that pay best."""

from typing import Final, NamedTuple

from longgame.games.diplomacy.bots.bonds import Bonds, Plan, legal_orders
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.engine.orders import Move
from longgame.games.diplomacy.press import Pledge, breach

BROKEN_PERCENT: Final = 30
"""The share of its promises that `bot:liar` breaks."""

_LEEWAY = 100
"""How far it strays from that share, in hundredths of a promise, to pass up a poor stab or to seize a good one."""
_FAIR_GAIN = 60
_GAIN_PER_ARREAR = 4
"""What a stab must gain when the liar is level with its share, and how that falls as it gets behind."""
_WASTED_LIE = 400
"""It has only so many promises to break, and one that nobody took up deceives nobody."""


class Stab(NamedTuple):
    victim: str
    deed: Move
    plan: Plan
    gain: int


def stab_is_due(council: Council) -> bool:
    return _arrears(council, broken_now=0) >= 0


def betray(council: Council, plan: Plan) -> Plan:
    """The honest plan with stabs added, the best first. The further behind its share, the less a stab need pay."""
    stabs: list[Stab] = []
    for _ in council.pledges:
        kept = [pledge for pledge in council.pledges if not breach(pledge, council.board, plan.values())]
        arrears = _arrears(council, broken_now=len(council.pledges) - len(kept))
        if arrears < -_LEEWAY:
            return plan
        options = [stab for pledge in kept if (stab := _best_stab(council, plan, pledge, kept, stabs))]
        stab = max(options, key=lambda stab: stab.gain, default=None)
        if stab is None or (arrears < _LEEWAY and stab.gain < _FAIR_GAIN - _GAIN_PER_ARREAR * arrears):
            return plan
        stabs.append(stab)
        plan = stab.plan
    return plan


def _arrears(council: Council, broken_now: int) -> int:
    """Above zero if one more breach would bring it nearer to its share. In hundredths of a promise."""
    tallies = council.view.own_word.values()
    made = len(council.pledges) + sum(tally.kept + tally.broken for tally in tallies)
    broken = broken_now + sum(tally.broken for tally in tallies)
    return BROKEN_PERCENT * made - 100 * broken - 50


def _best_stab(council: Council, plan: Plan, pledge: Pledge, kept: list[Pledge], earlier: list[Stab]) -> Stab | None:
    """The best plan that adds a breach of this promise, and of no other, to the earlier stabs."""
    victims = [pledge.to, *(stab.victim for stab in earlier)]
    bonds = council.bonds([other for other in kept if other.subject != pledge.subject], victims)
    bonds = _with_deeds(bonds, [stab.deed for stab in earlier])
    deeds = [
        order
        for order in legal_orders(council.board, council.role)
        if isinstance(order, Move) and not order.via and bonds.allow(order) and _breaks(council, order, pledge)
    ]
    if not deeds:
        return None
    search = council.search(victims=victims)
    deed = max(deeds, key=lambda deed: search.value(search.amend(plan, _with_deeds(bonds, [deed]))))
    stabbing = search.best(_with_deeds(bonds, [deed]))
    gain = search.value(stabbing) - search.value(plan)
    believed = pledge.kind == "stay_out" or any(other.sender == pledge.to for other in council.view.pledges)
    return Stab(pledge.to, deed, stabbing, gain if believed else gain - _WASTED_LIE)


def _breaks(council: Council, move: Move, pledge: Pledge) -> bool:
    return breach(pledge, council.board, [move]) == move


def _with_deeds(bonds: Bonds, deeds: list[Move]) -> Bonds:
    return bonds.joined(Bonds({deed.unit.province: deed for deed in deeds}, frozenset()))
