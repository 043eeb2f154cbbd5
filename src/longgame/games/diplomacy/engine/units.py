"""Armies and fleets."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from longgame.games.diplomacy.engine.geography import ARMY, BORDERS, FLEET, PROVINCE_OF, Kind

KIND_NAMES: Final[Mapping[Kind, str]] = {ARMY: "army", FLEET: "fleet"}


class Unit(Struct, frozen=True, cache_hash=True, gc=False):
    """An army or fleet at a location, whoever owns it. Take one from `UNITS`, in which `index` is its place."""

    name: str
    kind: Kind
    location: str
    province: str
    index: int

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Unit {self}>"

    def at(self, location: str) -> "Unit":
        """This unit after a move to the location."""
        return _BY_PLACE[self.kind][location]


class Dislodged(Struct, frozen=True):
    """A unit that must retreat to one of these locations, or disband."""

    power: str
    unit: Unit
    retreats: tuple[str, ...]


_PLACES = [(kind, location) for kind, borders in BORDERS.items() for location in borders]

UNITS: Final[Mapping[str, Unit]] = {
    f"{kind} {location}": Unit(f"{kind} {location}", kind, location, PROVINCE_OF[location], index)
    for index, (kind, location) in enumerate(_PLACES)
}
"""Every unit that can stand on the map, by its name: `A PAR`, `F STP/SC`."""

_BY_PLACE = {kind: {place: UNITS[f"{kind} {place}"] for place in borders} for kind, borders in BORDERS.items()}

MOVES: Final[Mapping[Unit, tuple[str, ...]]] = {unit: BORDERS[unit.kind][unit.location] for unit in UNITS.values()}
"""The locations to which each unit can move without a convoy."""

REACH: Final[Mapping[Unit, frozenset[str]]] = {
    unit: frozenset(PROVINCE_OF[location] for location in moves) for unit, moves in MOVES.items()
}
"""The provinces of those moves, into which the unit can also give support."""
