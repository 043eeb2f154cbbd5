"""What votes in the World Congress cost."""

from longgame.games.civ.rules.shown import RULES


def price_of(votes: int) -> int:
    """In favor, for so many on one resolution."""
    return RULES.numbers.congress.vote_price * votes * (votes - 1) // 2


def votes_for(favor: int) -> int:
    votes = 1
    while price_of(votes + 1) <= favor:
        votes += 1
    return votes
