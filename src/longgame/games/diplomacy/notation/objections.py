"""Says why an order that is not among the legal ones is illegal."""

from longgame.games.diplomacy.engine.convoys import routes
from longgame.games.diplomacy.engine.geography import ARMY, FLEET, PROVINCE_OF, PROVINCES, SEAS, distances, neighbors
from longgame.games.diplomacy.engine.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Move,
    Order,
    Retreat,
    SupportHold,
    SupportMove,
    Waive,
)
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.engine.units import KIND_NAMES, MOVES, REACH, Unit
from longgame.games.diplomacy.notation.grammar import Draft, Spot

_ALLOWED: dict[Step, tuple[tuple[type[Order], ...], str]] = {
    Step.MOVEMENT: ((Hold, Move, SupportHold, SupportMove, Convoy), "units can only hold, move, support or convoy"),
    Step.RETREATS: ((Retreat, Disband), "dislodged units retreat or disband, and no others take orders"),
    Step.ADJUSTMENTS: ((Build, Disband, Waive), "units are only built or disbanded"),
}


class _Objection(Exception):
    """Ends the search at the first rule that the order breaks."""


def objection(position: Position, power: str, draft: Draft) -> str:
    """The first rule that the draft breaks. This only explains: the list of legal orders decides."""
    try:
        _check(position, power, draft)
    except _Objection as found:
        return str(found)
    return "it is not among the legal orders"


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Objection(otherwise)


def _check(position: Position, power: str, draft: Draft) -> None:
    _require(not position.is_over, "the game is over")
    actions, rule = _ALLOWED[position.phase.step]
    _require(draft.action in actions, f"in {position.phase.title} {rule}")
    if draft.action is Build or draft.unit is None or draft.action is Waive:
        _check_build(position, power, draft.unit)
    elif position.phase.step is Step.RETREATS:
        _check_retreat(position, power, draft.unit, draft.destination)
    else:
        unit = _unit_in(position, draft.unit, power)
        owner = position.occupiers[unit.province]
        _require(owner == power, f"{unit} belongs to {owner.title()}, not to {power.title()}")
        _require(draft.action is not Disband, f"{power.title()} has no units to disband")
        if draft.aided:
            _check_aid(position, unit, _unit_in(position, draft.aided, power), draft)
        elif draft.destination:
            _require(not draft.route or unit.kind == ARMY, "a fleet moves one province at a time")
            over_sea = all(SEAS.intersection(spot.provinces) for spot in draft.route)
            _require(over_sea, "an army moves one province at a time, unless it is convoyed over sea")
            _check_move(position, unit, _nearest_to(unit, draft.destination), draft.via or bool(draft.route))


def _unit_in(position: Position, spot: Spot, power: str) -> Unit:
    units = [position.units[province] for province in spot.provinces if province in position.units]
    wanted = "unit"
    if spot.kind and len(spot.provinces) > 1:
        units, wanted = [unit for unit in units if unit.kind == spot.kind], KIND_NAMES[spot.kind]
    _require(units, f"there is no {wanted} in {' or '.join(spot.provinces)}")
    return max(units, key=lambda unit: position.occupiers[unit.province] == power)


def _nearest_to(unit: Unit, spot: Spot) -> str:
    """The location that the unit was most likely sent to."""
    steps = distances(unit.province)
    province = min(spot.provinces, key=lambda province: (not neighbors(province, unit.kind), steps[province]))
    return spot.location(province) if unit.kind == FLEET else province


def _check_step(unit: Unit, location: str) -> None:
    """A move with no convoy."""
    province = PROVINCES[PROVINCE_OF[location]]
    _check_ground(unit, province.code)
    _require(province.code in neighbors(unit.province), f"{province.code} is not adjacent to {unit.province}")
    _require(province.code in REACH[unit], f"{unit.location} and {province.code} share no coastline")
    _require(location in (province.code, *MOVES[unit]), f"{unit} cannot reach the coast {location}")


def _check_ground(unit: Unit, province: str) -> None:
    terrain = PROVINCES[province].terrain
    _require(province != unit.province, f"{unit} is already in {province}")
    _require(unit.kind == FLEET or terrain != "sea", f"{province} is a sea, which an army cannot enter")
    _require(unit.kind == ARMY or terrain != "inland", f"{province} is inland, where a fleet cannot go")


def _check_move(position: Position, unit: Unit, location: str, via: bool) -> None:
    _require(unit.kind == ARMY or not via, "only armies can be convoyed")
    target = PROVINCE_OF[location]
    coastal = PROVINCES[unit.province].terrain == PROVINCES[target].terrain == "coast"
    if unit.kind == FLEET or not (via or (coastal and target not in REACH[unit])):
        _check_step(unit, location)
        return
    _check_ground(unit, target)
    _require(coastal, "a convoy goes from one coast to another")
    no_chain = f"no chain of fleets at sea links {unit.province} to {target}"
    linked = target in routes(unit.province, SEAS.intersection(position.units))
    _require(linked, no_chain if target in REACH[unit] else f"{target} is not adjacent, and {no_chain}")


def _check_aid(position: Position, unit: Unit, aided: Unit, draft: Draft) -> None:
    location = _nearest_to(aided, draft.destination) if draft.destination else aided.province
    target = PROVINCE_OF[location]
    if draft.action is Convoy:
        _require(unit.province in SEAS, "only a fleet at sea can convoy")
        _check_move(position, aided, location, via=True)
        raise _Objection(f"no route from {aided.province} to {target} needs {unit}")
    _require(aided != unit, "a unit cannot support itself")
    _require(target != unit.province, "a unit cannot support a move into its own province")
    _require(target in REACH[unit], f"{unit} cannot move to {target}, so it cannot give support there")
    if draft.destination:
        _check_move(position, aided, location, via=False)
        raise _Objection(f"{unit} would have to convoy that move, and cannot support it as well")


def _check_retreat(position: Position, power: str, spot: Spot, destination: Spot | None) -> None:
    fugitives = [position.dislodged[province] for province in spot.provinces if province in position.dislodged]
    _require(fugitives, f"no unit was dislodged from {' or '.join(spot.provinces)}")
    fugitive = max(fugitives, key=lambda fugitive: fugitive.power == power)
    _require(fugitive.power == power, f"the dislodged {fugitive.unit} belongs to {fugitive.power.title()}")
    if destination:
        location = _nearest_to(fugitive.unit, destination)
        target = PROVINCE_OF[location]
        _check_step(fugitive.unit, location)
        _require(target not in position.units, f"{target} is occupied")
        retreats = map(PROVINCE_OF.get, fugitive.retreats)
        _require(target in retreats, f"the attack came from {target}, or there was a standoff there")


def _check_build(position: Position, power: str, spot: Spot | None) -> None:
    name = power.title()
    spare = len(position.centers_of(power)) - len(position.units_of(power))
    _require(spare > 0, f"{name} has no builds, as it has no more centres than units")
    if spot:
        site = PROVINCES[max(spot.provinces, key=lambda province: PROVINCES[province].home == power)]
        _require(site.home == power, f"{site.code} is not a home centre of {name}")
        _require(position.centers.get(site.code) == power, f"{name} does not own {site.code}")
        _require(site.code not in position.units, f"{site.code} is occupied")
        _require(spot.kind != FLEET or site.terrain == "coast", f"{site.code} is inland, where no fleet can be built")
    _require(position.build_sites(power), f"{name} has no empty home centre to build in")
