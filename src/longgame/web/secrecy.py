"""Which matches must keep their secrets, because someone who holds a seat could be the one who is looking."""

from collections import Counter
from collections.abc import Collection, Mapping

from longgame.match.terms import is_outsider
from longgame.record.entries import Seating
from longgame.web.listing import Listing


def is_guarded(seats: Mapping[str, Seating], finished: bool) -> bool:
    """A pause lifts nothing, since the same players come back."""
    return not finished and any(is_outsider(seat.player) for seat in seats.values())


def kept_back(listings: Collection[Listing]) -> dict[str, bool]:
    """The matches that have secrets to keep, by name, and whether each is sealed.

    A sealed match was dealt as another that is guarded, as a fork and its original are. Even its public events would
    give away that one's cards or map.
    """
    guarded = {m.name for m in listings if m.origin != "imported" and is_guarded(m.seats, m.status == "finished")}
    deals = Counter((m.game, m.seed) for m in listings if m.name in guarded)
    return {m.name: deals[m.game, m.seed] > (m.name in guarded) for m in listings if (m.game, m.seed) in deals}
