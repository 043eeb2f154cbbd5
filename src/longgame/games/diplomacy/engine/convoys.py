"""The routes by which fleets at sea can carry an army."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from longgame.games.diplomacy.engine.geography import PROVINCES, SEAS, neighbors

Seas = frozenset[str]

SEAS_BESIDE: Final[Mapping[str, Seas]] = {code: SEAS.intersection(neighbors(code)) for code in PROVINCES}
SHORES: Final[Mapping[str, frozenset[str]]] = {sea: frozenset(neighbors(sea)) - SEAS for sea in SEAS}


def chains(seas: Iterable[str]) -> list[Seas]:
    """The seas, split into groups that hang together."""
    groups: list[Seas] = []
    for sea in seas:
        joined = frozenset((sea,))
        apart = []
        for group in groups:
            if group.isdisjoint(SEAS_BESIDE[sea]):
                apart.append(group)
            else:
                joined |= group
        groups = [*apart, joined]
    return groups


@lru_cache(maxsize=8192)
def routes(origin: str, seas: Seas) -> Mapping[str, list[Seas]]:
    """For each shore that fleets in these seas link to the origin, the routes that have no fleet to spare.

    A fleet on no such route cannot convoy the army there (DATC 4.E.1). Leaving out detours also keeps the search
    small: with fleets in all the seas, an army has fewer than a thousand routes.
    """
    found: dict[str, list[Seas]] = {}

    def sail(sea: str, behind: Seas, passed: frozenset[str]) -> None:
        route = behind | {sea}
        for shore in SHORES[sea] - passed:
            found.setdefault(shore, []).append(route)
        for onward in (SEAS_BESIDE[sea] & seas) - passed:
            sail(onward, route, passed | SHORES[sea] | SEAS_BESIDE[sea])

    for first in SEAS_BESIDE[origin] & seas:
        sail(first, frozenset(), SEAS_BESIDE[origin] | {origin})
    return found
