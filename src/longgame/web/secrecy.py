"""Which matches must keep their secrets, because someone who holds a seat could be the one who is looking."""

from collections.abc import Iterable, Mapping

from longgame.match.terms import is_outsider
from longgame.record.entries import Seating
from longgame.web.listing import Listing


def is_guarded(seats: Mapping[str, Seating], finished: bool) -> bool:
    """A pause lifts nothing, since the same players come back."""
    return not finished and any(is_outsider(seat.player) for seat in seats.values())


def guarded_matches(listings: Iterable[Listing]) -> list[Listing]:
    return [
        listing
        for listing in listings
        if listing.origin != "imported" and is_guarded(listing.seats, listing.status == "finished")
    ]


def is_sealed(listing: Listing, guarded: Iterable[Listing]) -> bool:
    """Whether it was dealt as another match that is guarded, as a fork and its original are.

    Even its public events would then give away that one's cards or map.
    """
    return any((other.game, other.seed) == (listing.game, listing.seed) and other is not listing for other in guarded)
