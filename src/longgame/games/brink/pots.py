"""Shares out a pot, with side pots, ties and fees."""

from collections.abc import Mapping

from msgspec import Struct

from longgame.games.brink.nations import Role


class Payout(Struct):
    won: dict[Role, int]
    returned: dict[Role, int]
    burned: int


def share_out(paid: Mapping[Role, int], points: Mapping[Role, int], fees: int) -> Payout:
    """`paid` has every nation's stake, and `points` the hands still in, in acting order."""
    # Layers with the same winners are split as one, so a loser's stake never moves an odd chip.
    prizes: dict[tuple[Role, ...], int] = {}
    payout = Payout({}, {}, 0)
    floor = 0
    for level in sorted({paid[role] for role in points} - {0}):
        best = max([points[role] for role in points if paid[role] >= level])
        winners = tuple([role for role in points if paid[role] >= level and points[role] == best])
        if fees:
            prizes[winners], fees = fees, 0
        # The top of a stake that no rival matched was never in play.
        level = min(level, sorted(paid.values())[-2])
        layer = sum([min(stake, level) - floor for stake in paid.values() if stake > floor])
        prizes[winners] = prizes.get(winners, 0) + layer
        floor = level

    for winners, prize in prizes.items():
        share, odd = divmod(prize, len(winners))
        for role in winners:
            if share + odd:
                payout.won[role] = payout.won.get(role, 0) + share + odd
            odd = 0
    payout.returned = {role: stake - floor for role, stake in paid.items() if stake > floor}
    payout.burned = fees
    return payout
