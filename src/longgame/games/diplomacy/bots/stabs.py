"""Which of its promises the liar breaks."""

from typing import Final, NamedTuple

from longgame.games.diplomacy.bots.bonds import Bonds, Plan, bonds_of
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.engine.orders import Move, UnitOrder
from longgame.games.diplomacy.press import Pledge, breach

BROKEN_PERCENT: Final = 30
"""The share of its promises that `bot:liar` breaks."""

_LEEWAY = 100
"""How far it may stray from that share, in hundredths of a promise, to pass up a poor stab or seize a good one."""
_FAIR_GAIN = 150
_GAIN_PER_ARREAR = 5


class Stab(NamedTuple):
    pledge: Pledge
    deed: UnitOrder
    plan: Plan
    gain: int


def arrears(council: Council, broken_now: int = 0) -> int:
    """How many hundredths of a promise it would be short of its share, were this phase's others all kept."""
    tallies = council.view.own_word.values()
    made = len(council.pledges) + sum(tally.kept + tally.broken for tally in tallies)
    return BROKEN_PERCENT * made - 100 * (broken_now + sum(tally.broken for tally in tallies))


def betray(council: Council, plan: Plan) -> Plan:
    """The honest plan with stabs added, the best first. The further behind its share, the less a stab need pay."""
    stabs: list[Stab] = []
    while True:
        kept = [pledge for pledge in council.pledges if not breach(pledge, council.board, plan.values())]
        # Half way between the arrears with one more stab and without it, so that the leeway is even.
        due = arrears(council, len(council.pledges) - len(kept)) - 50
        if due < -_LEEWAY:
            return plan
        options = [stab for pledge in kept if (stab := _best_stab(council, plan, pledge, kept, stabs))]
        stab = max(options, key=lambda stab: stab.gain, default=None)
        if stab is None or (due < _LEEWAY and stab.gain < _FAIR_GAIN - _GAIN_PER_ARREAR * due):
            return plan
        stabs.append(stab)
        plan = stab.plan


def _best_stab(council: Council, plan: Plan, pledge: Pledge, kept: list[Pledge], earlier: list[Stab]) -> Stab | None:
    """The best plan that breaks this promise and no other of those still kept, if there is one."""
    victims = [pledge.to, *(stab.pledge.to for stab in earlier)]
    bonds = council.bonds([other for other in kept if other.subject != pledge.subject], victims)
    bonds = bonds.joined(Bonds({stab.deed.unit.province: stab.deed for stab in earlier}, frozenset()))
    promised = bonds_of(council.board, [pledge])
    search = council.search(victims=victims)

    def with_deed(deed: UnitOrder) -> Bonds:
        return bonds.joined(Bonds({deed.unit.province: deed}, frozenset()))

    deeds = [
        order
        for orders in council.board.options(council.role).values()
        for order in orders
        if isinstance(order, Move) and not order.via and bonds.allow(order) and not promised.allow(order)
    ]
    if not deeds:
        return None
    deed = max(deeds, key=lambda deed: search.value(search.amend(plan, with_deed(deed), tries_per_unit=2)))
    stabbing = search.best(with_deed(deed))
    return Stab(pledge, deed, stabbing, search.value(stabbing) - search.value(plan))
