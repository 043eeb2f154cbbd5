"""The match list's rows. Anyone may read the list, so a row has nothing that a seat must not know."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct

from longgame.web.listing import Listing
from longgame.web.names import shown_name, shown_reason
from longgame.web.secrecy import kept_back


class Row(Struct):
    listing: Listing
    players: dict[str, int]
    """How many seats each player has. It is empty while that is a secret."""
    winners: list[tuple[str, str]]
    """The role and player of each in first place."""
    reason: str
    guarded: bool


def rows_of(listings: Collection[Listing]) -> list[Row]:
    secret = kept_back(listings)
    return [_row(listing, listing.name in secret) for listing in listings]


def _row(listing: Listing, guarded: bool) -> Row:
    players = {role: shown_name(seating.player) for role, seating in listing.seats.items()}
    counts = dict(Counter(players.values()))
    if guarded:
        return Row(listing, {} if listing.anonymous else counts, [], "", guarded)
    winners = [(each.role, players.get(each.role, "The game's AI")) for each in listing.standings if each.rank == 1]
    return Row(listing, counts, winners, shown_reason(listing.reason), guarded)
