"""The standard map: powers, provinces, borders and distances.

A power is its name in lower case (`france`), and a province is its code (`SPA`). A *location* is where a unit stands:
a province or, for a fleet in a province with two coasts, one of these (`SPA/NC`).
"""

from collections import deque
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Final, Literal

import msgspec
from msgspec import Struct

from longgame.core.errors import unknown
from longgame.games.diplomacy.engine.errors import UnknownName

Kind = Literal["A", "F"]
ARMY: Final = "A"
FLEET: Final = "F"


class Province(Struct, frozen=True):
    """`coasts` are the two locations of a province with two coasts. `home` is the power that may build here."""

    code: str
    name: str
    terrain: Literal["inland", "coast", "sea"]
    center: bool
    home: str | None
    coasts: tuple[str, ...]


class _Entry(Struct):
    name: str
    center: bool = False
    army: str = ""
    fleet: str = ""
    coasts: dict[str, str] = {}


class _MapFile(Struct):
    centers_to_win: int
    first_year: int
    opening: dict[str, tuple[str, ...]]
    provinces: dict[str, _Entry]


_FILE = msgspec.toml.decode(Path(__file__).with_name("standard_map.toml").read_bytes(), type=_MapFile)

CENTERS_TO_WIN: Final = _FILE.centers_to_win
FIRST_YEAR: Final = _FILE.first_year
OPENING: Final[Mapping[str, tuple[str, ...]]] = _FILE.opening
POWERS: Final = tuple(OPENING)
HOMES: Final[Mapping[str, tuple[str, ...]]] = {
    power: tuple(unit[2:5] for unit in units) for power, units in OPENING.items()
}


def _province(code: str, entry: _Entry) -> Province:
    return Province(
        code=code,
        name=entry.name,
        terrain="sea" if not entry.army else "coast" if entry.fleet or entry.coasts else "inland",
        center=entry.center,
        home=next((power for power, homes in HOMES.items() if code in homes), None),
        coasts=tuple(f"{code}/{coast}" for coast in entry.coasts),
    )


def _borders() -> dict[Kind, dict[str, tuple[str, ...]]]:
    borders: dict[Kind, dict[str, tuple[str, ...]]] = {ARMY: {}, FLEET: {}}
    for code, entry in _FILE.provinces.items():
        if entry.army:
            borders[ARMY][code] = tuple(entry.army.split())
        if entry.fleet:
            borders[FLEET][code] = tuple(entry.fleet.split())
        for coast, others in entry.coasts.items():
            borders[FLEET][f"{code}/{coast}"] = tuple(others.split())
    return borders


PROVINCES: Final[Mapping[str, Province]] = {code: _province(code, entry) for code, entry in _FILE.provinces.items()}
CENTERS: Final = tuple(sorted(code for code, province in PROVINCES.items() if province.center))
SEAS: Final = frozenset(code for code, province in PROVINCES.items() if province.terrain == "sea")
PROVINCE_OF: Final[Mapping[str, str]] = {
    location: code for code, province in PROVINCES.items() for location in (code, *province.coasts)
}
BORDERS: Final[Mapping[Kind, Mapping[str, tuple[str, ...]]]] = _borders()
"""For each kind of unit, the locations where it can stand and where it can move from each."""

_COAST_NAMES = {"NC": "north", "EC": "east", "SC": "south"}
_POWER_NAMES = {name: power for power in POWERS for name in (power, power.upper())}


def power_named(name: str) -> str:
    """The power with this name, in any letter case. Raises `UnknownName`."""
    power = (_POWER_NAMES.get(name) or _POWER_NAMES.get(name.strip().lower())) if isinstance(name, str) else None
    if power is None:
        raise UnknownName(unknown("power", name, POWERS))
    return power


def province_of(location: str) -> str:
    """The province in which a location lies. Raises `UnknownName`."""
    if location not in PROVINCE_OF:
        raise UnknownName(unknown("location", location, PROVINCE_OF))
    return PROVINCE_OF[location]


def full_name(location: str) -> str:
    """`Paris`, or `Spain (north coast)`."""
    name = PROVINCES[province_of(location)].name
    coast = location.partition("/")[2]
    return f"{name} ({_COAST_NAMES[coast]} coast)" if coast else name


@cache
def neighbors(location: str, kind: Kind | None = None) -> tuple[str, ...]:
    """The locations to which this kind of unit moves in one step or, with no kind, all bordering provinces.

    A fleet's neighbours of a whole province are those of both its coasts.
    """
    province = province_of(location)
    if kind is None:
        bordering = {PROVINCE_OF[other] for other in (*neighbors(province, ARMY), *neighbors(province, FLEET))}
        return tuple(sorted(bordering))
    return tuple(sorted({other for start in _footholds(location, kind) for other in BORDERS[kind].get(start, ())}))


def _footholds(location: str, kind: Kind | None) -> tuple[str, ...]:
    province = province_of(location)
    if kind != FLEET:
        return (province,)
    return (location == province and PROVINCES[province].coasts) or (location,)


@cache
def distances(location: str, kind: Kind | None = None) -> Mapping[str, int]:
    """The moves that this kind of unit needs to each province that it can reach without a convoy, nearest first.

    With no kind, land and sea count alike.
    """
    steps = dict.fromkeys(_footholds(location, kind), 0)
    frontier = deque(steps)
    while frontier:
        here = frontier.popleft()
        for other in neighbors(here, kind):
            if other not in steps:
                steps[other] = steps[here] + 1
                frontier.append(other)
    nearest: dict[str, int] = {}
    for other, count in steps.items():
        nearest.setdefault(PROVINCE_OF[other], count)
    return MappingProxyType(nearest)
