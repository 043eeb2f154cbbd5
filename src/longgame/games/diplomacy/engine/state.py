"""Reads and writes a position as the `state` of a saved game."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from longgame.core.text import clip, quote
from longgame.games.diplomacy.engine.errors import InvalidState, UnknownName
from longgame.games.diplomacy.engine.geography import (
    ARMY,
    CENTERS,
    FIRST_YEAR,
    FLEET,
    HOMES,
    POWERS,
    PROVINCE_OF,
    PROVINCES,
    power_named,
)
from longgame.games.diplomacy.engine.phases import Step, phase_named
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.engine.units import MOVES, UNITS, Dislodged, Unit

T = TypeVar("T")


class _State(Struct):
    units: dict[str, list[str] | None]
    name: str = f"S{FIRST_YEAR}M"
    centers: dict[str, list[str] | None] | None = None
    retreats: dict[str, dict[str, list[str]] | None] | None = None


def write_state(position: Position) -> dict[str, Any]:
    units = {power: [str(unit) for unit in position.units_of(power)] for power in POWERS}
    retreats: dict[str, dict[str, list[str]]] = {power: {} for power in POWERS}
    for fugitive in position.dislodged.values():
        units[fugitive.power].append(f"*{fugitive.unit}")
        retreats[fugitive.power][str(fugitive.unit)] = list(fugitive.retreats)
    return {
        "name": position.name,
        "units": {power.upper(): units[power] for power in POWERS},
        "centers": {power.upper(): position.centers_of(power) for power in POWERS},
        "retreats": {power.upper(): retreats[power] for power in POWERS},
    }


def read_state(data: Mapping[str, Any]) -> Position:
    """Raises `InvalidState`, naming the part that is wrong."""
    state = _convert(data)
    phase = phase_named(state.name)
    retreats = {
        (power, _unit(name.strip().removeprefix("*"))): options
        for power, entries in _by_power(state.retreats or {}, "retreats")
        for name, options in entries.items()
    }
    units: dict[str, Unit] = {}
    occupiers: dict[str, str] = {}
    fugitives = dict.fromkeys(retreats)
    for power, names in _by_power(state.units, "units"):
        for name in names:
            unit = _unit(name.strip().removeprefix("*"))
            if name.strip().startswith("*") or (power, unit) in retreats:
                fugitives[power, unit] = None
            elif unit.province in units:
                raise InvalidState(f"There are two units in {unit.province}.")
            else:
                units[unit.province], occupiers[unit.province] = unit, power

    dislodged: dict[str, Dislodged] = {}
    for power, unit in fugitives:
        if phase.step is Step.COMPLETED:
            break  # A draw can end a game before its retreats.
        if phase.step is not Step.RETREATS:
            raise InvalidState(f"{unit} is dislodged, but {phase} is no retreat phase.")
        if unit.province in dislodged:
            raise InvalidState(f"Two units are dislodged from {unit.province}.")
        dislodged[unit.province] = Dislodged(power, unit, _retreats(unit, retreats.get((power, unit)), units))
    return Position(phase, units, occupiers, dict(sorted(_centers(state.centers).items())), dislodged)


def _convert(data: Mapping[str, Any]) -> _State:
    if not isinstance(data, Mapping):
        raise InvalidState(f"A state is a dict with name, units, centers and retreats, not {type(data).__name__}.")
    if "units" not in data and ("state" in data or "phases" in data):
        raise InvalidState('This is a saved game or one of its phases. Pass a state: game["phases"][-1]["state"].')
    # Other keys are ignored, so a misspelt one would quietly leave its default in place.
    others = [key[:20] for key in data if isinstance(key, str) and key not in _State.__struct_fields__]
    for field in _State.__struct_fields__:
        if field not in data and (near := [key for key in others if get_close_matches(key.lower(), [field], 1, 0.8)]):
            raise InvalidState(f'The state has {quote(near[0])} where it should have "{field}".')
    if "name" not in data and "phase" in data:
        raise InvalidState('The state has "phase" where it should have "name".')
    try:
        return msgspec.convert({field: data[field] for field in _State.__struct_fields__ if field in data}, _State)
    except msgspec.ValidationError as error:
        raise InvalidState(f"The state is malformed. {error}.") from None
    except UnicodeError:
        raise InvalidState("The state is malformed. A text in it is not valid Unicode.") from None


def _by_power(entries: Mapping[str, T | None], field: str) -> Iterator[tuple[str, T]]:
    for name, entry in entries.items():
        try:
            power = power_named(name)
        except UnknownName as error:
            raise InvalidState(f"In {field}: {error}") from None
        if entry:
            yield power, entry


def _unit(name: str) -> Unit:
    tidy = " ".join(name.upper().split())
    if tidy in UNITS:
        return UNITS[tidy]
    kind, _, location = tidy.partition(" ")
    if kind not in (ARMY, FLEET) or location not in PROVINCE_OF:
        raise InvalidState(f"{quote(clip(name, 40))} is no unit. Units are written like A PAR and F STP/SC.")
    province = PROVINCES[PROVINCE_OF[location]]
    if province.coasts and kind == ARMY:
        return UNITS[f"{ARMY} {province.code}"]
    if province.coasts:
        raise InvalidState(f"{tidy} needs its coast: {' or '.join(province.coasts)}.")
    raise InvalidState(f"{tidy} cannot be: {'an army cannot stand at sea' if kind == ARMY else 'it has no coast'}.")


def _retreats(unit: Unit, saved: list[str] | None, units: Mapping[str, Unit]) -> tuple[str, ...]:
    """The saved options, less the occupied provinces that some engines list by mistake."""
    empty = [location for location in MOVES[unit] if PROVINCE_OF[location] not in units]
    if saved is None and empty:
        raise InvalidState(f"{unit} is dislodged, but retreats does not say where it may go.")
    options = [location.strip().upper() for location in saved or ()]
    if unit.kind == ARMY:
        options = [PROVINCE_OF.get(location, location) for location in options]
    for location in options:
        if location not in MOVES[unit] and location not in map(PROVINCE_OF.get, MOVES[unit]):
            raise InvalidState(f"{unit} cannot retreat to {quote(clip(location, 40))}, which is no neighbour for it.")
    return tuple(location for location in empty if location in options or PROVINCE_OF[location] in options)


def _centers(saved: Mapping[str, list[str] | None] | None) -> dict[str, str]:
    if saved is None:
        return {home: power for power, homes in HOMES.items() for home in homes}
    owners: dict[str, str] = {}
    for power, names in _by_power(saved, "centers"):
        for name in names:
            location = name.strip().upper()
            if PROVINCE_OF.get(location) not in CENTERS:
                raise InvalidState(f"{quote(clip(name, 40))} is no supply centre.")
            if owners.setdefault(location, power) != power:
                raise InvalidState(f"Both {owners[location].title()} and {power.title()} own {location}.")
    # Some engines leave a stale owner on a coast, so the claim to the whole province prevails.
    centers = {location: power for location, power in owners.items() if location in CENTERS}
    for location, power in owners.items():
        center = PROVINCE_OF[location]
        if center not in owners and centers.setdefault(center, power) != power:
            raise InvalidState(f"Both {centers[center].title()} and {power.title()} own {center}.")
    return centers
