"""Cuts Civ's frames down to what one civilization knew. docs/civ-stage.md says what that is."""

from collections.abc import Iterable
from itertools import accumulate, chain
from typing import Any

from longgame.core.game import Data

STRANGER = -2
"""Stands for the owner of a tile, if the seat does not know who that is."""

STRATEGIC = frozenset(f"RESOURCE_{name}" for name in ("HORSES", "IRON", "NITER", "COAL", "OIL", "ALUMINUM", "URANIUM"))
"""Hidden throughout where frames do not say when a seat came to see them."""

INDOORS = frozenset(
    f"UNIT_{name}" for name in ("TRADER", "SPY", "BIPLANE", "FIGHTER", "JET_FIGHTER", "BOMBER", "JET_BOMBER")
)
"""These stay inside cities, where no rival sees them."""

_BARBARIANS = 63
_STANDING = (
    *("player", "playing", "score", "military", "cities", "population", "techs", "civics", "science", "culture"),
    *("gold_per_turn", "space_projects", "light_years", "capitals"),
)
_PROSPECTS = (
    *("tourism", "visiting_tourists", "tourists_needed", "religion", "converted_civs", "civs_playing"),
    *("diplomatic_points", "favor"),
)
_OWN = ("food", "production", "faith_per_turn", "era", "city_list", "units", "explored", "in_sight")

_City = tuple[int, list[Any]]
"""The owner, and the row of its `city_list`."""


class Fog:
    def __init__(self, role: str | None) -> None:
        self._role = role
        self._explored: set[int] = set()
        self._in_sight: set[int] = set()
        self._true_tiles: dict[int, Data] = {}
        self._true_cities: dict[int, _City] = {}
        self._tiles: dict[int, Data] = {}
        """Each as it was when last seen."""
        self._cities: dict[int, _City] = {}
        self._minors: dict[int, Data] = {}
        self._veils: tuple[frozenset[str], set[int]] = (frozenset(), set())
        """The hidden resources and the known players, as of the frame before."""
        self._sent: dict[int, Data] = {}

    def look(self, board: Data) -> Data:
        seen = _only(board, ("width", "height", "races"))
        own = board.get("civs", {}).get(self._role)
        if own is None:
            return seen | {"civs": {}}

        met = {own["player"], *own.get("met", ())}
        civs = {
            role: self._rival(civ, met)
            for role, civ in board["civs"].items()
            if civ["player"] in met or self._role in civ.get("seen_by", ())
        }
        if "tiles" in board:
            seen |= self._look_at_map(board, own, met)
            for role, civ in civs.items():
                civ |= {"city_list": self._cities_of(civ["player"]), "units": self._spot(board["civs"][role]["units"])}
        civs[self._role] |= _only(own, _OWN)
        return seen | {"civs": civs}

    def _rival(self, civ: Data, met: set[int]) -> Data:
        known = _only(civ, _STANDING) | {"wars": [other for other in civ.get("wars", ()) if other in met]}
        if civ.get("playing", True):
            known |= _only(civ, _PROSPECTS)
        if civ.get("playing", True) and "progress" in civ:
            # The race on score is reckoned against the leader, whom the seat may not have met.
            known["progress"] = {race: share for race, share in civ["progress"].items() if race != "score"}
            known["threats"] = [race for race in civ["threats"] if race != "score"]
        return known

    def _look_at_map(self, board: Data, own: Data, met: set[int]) -> Data:
        explored, in_sight = _places(own["explored"]), _places(own["in_sight"])
        glimpsed = explored - self._explored - in_sight
        news = self._see_tiles(board, own["player"], in_sight, glimpsed)
        self._explored, self._in_sight = explored, in_sight
        self._see_cities(board, own["player"], glimpsed)

        owners = {owner for owner, _ in self._cities.values()}
        for minor in board.get("minors", ()):
            if minor["player"] in owners:
                self._minors[minor["player"]] = _only(minor, ("player", "id", "kind"))
        veils = frozenset(own.get("hidden", STRATEGIC)), {*met, *self._minors, _BARBARIANS}
        redrawn = self._tiles if veils != self._veils else news
        self._veils = veils
        return {
            "tiles": self._changes(redrawn),
            "minors": [minor | {"city_list": self._cities_of(player)} for player, minor in self._minors.items()],
            "barbarians": self._spot(board["barbarians"]),
        }

    def _see_tiles(self, board: Data, player: int, in_sight: set[int], glimpsed: set[int]) -> set[int]:
        """A tile that was seen only between two frames is known by what both say of it. Returns the places learned."""
        truth = self._true_tiles
        changed = {place: tile for tile, places in board["tiles"] for place in places}
        lost = {place for place in changed.keys() - in_sight if self._tiles.get(place, {}).get("owner") == player}
        for place in glimpsed | lost:
            now = changed.get(place) or truth[place]
            then = truth.get(place, now)
            self._tiles[place] = {key: value for key, value in now.items() if then.get(key) == value}
        truth.update(changed)
        watched = (in_sight - self._in_sight) | (in_sight & changed.keys())
        self._tiles.update({place: truth[place] for place in watched})
        return glimpsed | lost | watched

    def _see_cities(self, board: Data, player: int, glimpsed: set[int]) -> None:
        holders = chain(board["civs"].values(), board.get("minors", ()))
        truth = {row[0]: (holder["player"], row) for holder in holders for row in holder["city_list"]}
        known = {
            place: city
            for place, city in self._cities.items()
            if place in self._explored and place not in self._in_sight and city[0] != player
        }
        for place, (owner, row) in truth.items():
            then_owner, then = self._true_cities.get(place, (None, row))
            if place in self._in_sight:
                known[place] = owner, _from_outside(row)
            elif place in glimpsed and then_owner == owner:
                steady = [value if value == old else None for value, old in zip(row, then, strict=True)]
                known[place] = owner, _from_outside(steady)
        self._true_cities, self._cities = truth, known

    def _changes(self, places: Iterable[int]) -> list[tuple[Data, list[int]]]:
        """In the frames' own form: the tiles that the page does not have yet."""
        hidden, known = self._veils
        alike: dict[tuple[tuple[str, Any], ...], list[int]] = {}
        for place in sorted(places):
            tile = self._tiles[place]
            if tile.get("resource") in hidden:
                tile = {key: value for key, value in tile.items() if key != "resource"}
            if "owner" in tile and tile["owner"] not in known:
                tile = tile | {"owner": STRANGER}
            if self._sent.get(place) != tile:
                self._sent[place] = tile
                alike.setdefault(tuple(tile.items()), []).append(place)
        return [(dict(tile), where) for tile, where in alike.items()]

    def _cities_of(self, player: int) -> list[list[Any]]:
        """By place, since the order of a frame's list is that of their founding."""
        return [row for _, (owner, row) in sorted(self._cities.items()) if owner == player]

    def _spot(self, units: dict[str, list[int]]) -> dict[str, list[int]]:
        spotted: dict[str, list[int]] = {}
        for kind in sorted(units.keys() - INDOORS):
            for place, health in sorted(zip(units[kind][::2], units[kind][1::2], strict=True)):
                if place in self._in_sight:
                    spotted.setdefault(kind, []).extend((place, health))
        return spotted


def _only(data: Data, keys: Iterable[str]) -> Data:
    return {key: data[key] for key in keys if key in data}


def _places(runs: list[int]) -> set[int]:
    ends = list(accumulate(runs))
    return set(chain.from_iterable(map(range, ends[::2], ends[1::2])))


def _from_outside(city: list[Any]) -> list[Any]:
    """Without what it is building, and its loyalty."""
    return [*city[:6], None, None, *city[8:9]]
