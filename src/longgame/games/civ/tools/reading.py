"""Reads the ids and places that a player writes."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from longgame.core.errors import Illegal
from longgame.core.text import quote
from longgame.core.tools import Tool
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Rival
from longgame.games.civ.rules.kinds import Entry
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.words import Peoples, bare

CallT = TypeVar("CallT", bound=Tool)

INDEXES = 65536
"""An index is an id modulo this."""

_MOST_LISTED = 12
_LONGEST_ID = 80


@lru_cache(maxsize=4096)
def spelling(written: str) -> str:
    """A name as it is compared: `Man-at-Arms` and `MAN_AT_ARMS` are the same."""
    return re.sub(r"[^A-Z0-9]", "", written[:_LONGEST_ID].upper())


def look_up(written: str, table: Mapping[str, Entry]) -> str | None:
    """The id of the entry that is meant: by its id in any case, with or without the prefix, or by its name."""
    if written in table:
        return written
    wanted, unprefixed = spelling(written), spelling(bare(written))
    for key, entry in table.items():
        if wanted and wanted in (spelling(key), spelling(bare(key)), spelling(entry.name)):
            return key
    # Models put a prefix before the name that the game shows, as in BUILDING_ANCIENT_WALLS, or WONDER_ before a wonder.
    if written.upper() not in RULES.entries:
        for key, entry in table.items():
            if unprefixed and unprefixed in (spelling(bare(key)), spelling(entry.name)) and _same_prefix(written, key):
                return key
    return None


def _same_prefix(written: str, key: str) -> bool:
    return written.upper().replace("WONDER_", "BUILDING_").partition("_")[0] == key.partition("_")[0]


def read_id(written: str, table: Mapping[str, Entry], what: str, legal: Callable[[], Iterable[str]]) -> str:
    """As `look_up`, but an id that does not exist is refused, with the nearest of those that are `legal` now."""
    if found := look_up(written, table):
        return found
    meant = [key for key in table if spelling(written) in spelling(key)]
    hint = f"Did you mean {meant[0]}?" if len(meant) == 1 else nearest(written, list(legal()))
    raise Illegal(f"Unknown {what} {quote(written[:_LONGEST_ID])}. {hint}")


def nearest(written: str, choices: list[str]) -> str:
    if not choices:
        return "None can be chosen now."
    if len(choices) <= _MOST_LISTED:
        return f"Choose from: {', '.join(choices)}."
    by_spelling = {spelling(bare(choice) or choice): choice for choice in choices}
    close = get_close_matches(spelling(bare(written) or written), by_spelling, n=5, cutoff=0)
    return f"Nearest: {', '.join(by_spelling[name] for name in close)}."


def read_item(realm: Realm, city: int, written: str, table: Mapping[str, Entry]) -> str:
    """Something to build. The name of an item that this civilization has its own version of means that version."""

    def legal() -> list[str]:
        return [option.item for option in realm.build_options(city) if option.item in table]

    item = look_up(written, table) or read_id(written, RULES.items, "item", legal)
    return RULES.versions[realm.civ].get(item, item)


def read_place(realm: Realm, x: int, y: int) -> int:
    grid = realm.grid
    place = grid.at(x, y)
    if place is None:
        raise Illegal(f"That is off the map, where x is 0 to {grid.width - 1} and y is 0 to {grid.height - 1}.")
    return place


def read_target(realm: Realm, x: int | None, y: int | None) -> int:
    if x is None or y is None:
        raise Illegal("That needs both target_x and target_y.")
    return read_place(realm, x, y)


def read_optional_target(realm: Realm, x: int | None, y: int | None) -> int | None:
    return None if x is None and y is None else read_target(realm, x, y)


def with_full_ids(realm: Realm, call: CallT) -> CallT:
    """The call with the id of the unit or city that it names by its small index, if it does."""
    for field, owned in (("unit_id", realm.units), ("unit_index", realm.units), ("city_id", realm.cities)):
        if (index := getattr(call, field, INDEXES)) < INDEXES:
            call = replace(call, **{field: next((each.id for each in owned() if each.id % INDEXES == index), index)})
    return call


def read_weapon(realm: Realm, written: str | None) -> str:
    """If none is named, the smallest that is held."""
    held = realm.arsenal().weapons
    if written:
        return read_id(written, RULES.weapons, "weapon", lambda: held)
    return min(RULES.weapons, key=lambda name: name not in held)


def read_rival(realm: Realm, player: int) -> Rival:
    rivals = {rival.standing.player: rival for rival in realm.rivals()}
    if player not in rivals:
        met = ", ".join(map(Peoples(realm).label, rivals)) or "no one"
        raise Illegal(f"You have not met a civilization with that number. You have met {met}.")
    return rivals[player]
