"""Which matches must keep their secrets, because someone who holds a seat could be the one who is looking."""

from collections import Counter
from collections.abc import Collection

from longgame.match.summary import Match
from longgame.web.listing import Listing, is_guarded


def keeps_secrets(match: Match) -> bool:
    return not match.imported and is_guarded(match.setup.seats, match.status == "finished")


def kept_back(listings: Collection[Listing]) -> dict[str, bool]:
    """The matches that have secrets to keep, by name, and whether each is sealed.

    A sealed match was dealt as another that is guarded, as a fork and its original are. Even its public events would
    give away that one's cards or map.
    """
    deals = Counter((each.game, each.seed) for each in listings if each.guarded)
    return {
        each.name: deals[each.game, each.seed] > each.guarded for each in listings if (each.game, each.seed) in deals
    }
