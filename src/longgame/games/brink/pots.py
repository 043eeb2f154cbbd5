"""Shares out a pot, with side pots, ties and fees."""

from msgspec import Struct

from longgame.games.brink.nations import Role


class Payout(Struct, gc=False):
    won: dict[Role, int]
    returned: dict[Role, int]
    burned: int


def share_out(paid: dict[Role, int], points: dict[Role, int], fees: int) -> Payout:
    """`paid` has every nation's stake, and `points` the hands still in, in acting order."""
    # The top of a stake that no rival matched was never in play.
    matched = sorted(paid.values())[-2]
    contenders = [role for role in points if paid[role]]
    won: dict[Role, int] = {}
    floor = 0
    while contenders:
        best = max([points[role] for role in contenders])
        winners = [role for role in contenders if points[role] == best]
        # Only a winner's stake closes a pot, so what a loser paid never moves an odd chip.
        level = min([paid[role] for role in winners])
        ceiling = min(level, matched)
        prize = fees
        for stake in paid.values():
            if stake > floor:
                prize += min(stake, ceiling) - floor
        share, odd = prize // len(winners), prize % len(winners)
        for role in winners:
            if share + odd:
                won[role] = won.get(role, 0) + share + odd
            odd = 0
        contenders = [role for role in contenders if paid[role] > level]
        floor, fees = ceiling, 0
    return Payout(won, {role: stake - floor for role, stake in paid.items() if stake > floor}, fees)
