"""A power's legal orders in compact form, and what lies near its units."""

from collections.abc import Iterable

from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import CENTERS, PROVINCE_OF, distances
from longgame.games.diplomacy.engine.orders import Convoy, Move, Order, Retreat, SupportHold, SupportMove
from longgame.games.diplomacy.engine.units import MOVES, REACH, Unit
from longgame.games.diplomacy.events import Capture

_NEAREST = 3


def compact(unit: Unit, orders: Iterable[Order]) -> str:
    """`A PAR - BUR|GAS; S F BRE [- GAS]`: `|` separates choices, and the part in brackets may be left out.

    It stands for every order but to hold or to disband, which a unit can always do.
    """
    places: dict[str, list[str]] = {"- {}": [], "- {} VIA": []}
    held = set()
    for order in orders:
        match order:
            case Move():
                places["- {} VIA" if order.via else "- {}"].append(order.destination)
            case Retreat():
                places.setdefault("R {}", []).append(order.destination)
            case SupportHold():
                held.add(f"S {order.aided} - {{}}")
                places.setdefault(f"S {order.aided} - {{}}", [])
            case SupportMove() | Convoy():
                verb = "C" if isinstance(order, Convoy) else "S"
                places.setdefault(f"{verb} {order.aided} - {{}}", []).append(order.destination)
    forms = []
    for form, choices in places.items():
        if form in held:
            form = form.replace(" - {}", " [- {}]" if choices else "")
        elif not choices:
            continue
        forms.append(form.format("|".join(sorted(choices))))
    return f"{unit} {'; '.join(forms)}".rstrip()


def surroundings(board: Board, power: str, unit: Unit) -> str:
    """The nearest foreign units and centres, each with its distance. A centre comes with the first step toward it."""
    units, occupiers, owners = board.units, board.occupiers, board.centers
    rivals = [
        f"{units[province]} {steps or 'here'}"
        for province, steps in distances(unit.province).items()
        if occupiers.get(province, power) != power
    ]
    centers = [
        (province, steps)
        for province, steps in distances(unit.location, unit.kind).items()
        if province in CENTERS and owners.get(province) != power
    ]
    routes = [_route(unit, *center) for center in centers[:_NEAREST]]
    return f"near {', '.join(rivals[:_NEAREST]) or 'no one'}; centres {', '.join(routes) or 'only by convoy'}"


def _route(unit: Unit, center: str, steps: int) -> str:
    if steps < 2:
        return f"{center} {steps or 'here'}"
    first = next(step for step in MOVES[unit] if distances(step, unit.kind).get(center) == steps - 1)
    return f"{center} {steps} by {PROVINCE_OF[first]}"


def threats(board: Board, power: str) -> list[str]:
    """For each of the power's centres that has them, the foreign units in it or one move from it."""
    occupiers = board.occupiers
    foreign = [unit for province, unit in board.units.items() if occupiers[province] != power]
    return [
        f"{center} ({', '.join(near)})"
        for center in board.centers_of(power)
        if (near := [str(unit) for unit in foreign if center in REACH[unit] or center == unit.province])
    ]


def seizures(board: Board) -> list[Capture]:
    """The centres that would change owner if the fall ended with every unit where it is."""
    owners, occupiers = board.centers, board.occupiers
    held = (center for center in CENTERS if center in occupiers and occupiers[center] != owners.get(center))
    return [Capture(center, occupiers[center], owners.get(center)) for center in held]
