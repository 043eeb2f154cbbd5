"""Retreats, builds and disbands."""

from random import Random

from longgame.games.diplomacy.bots.bonds import legal_orders
from longgame.games.diplomacy.bots.outlook import CENTER, Outlook
from longgame.games.diplomacy.engine.geography import PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Build, Disband, Order, Retreat
from longgame.games.diplomacy.engine.units import Unit

_CROWDING = 6


def retreats(outlook: Outlook) -> list[Order]:
    """Each dislodged unit goes to the best place left. Those with fewest ways out choose first."""
    fugitives = [fugitive for fugitive in outlook.board.dislodged.values() if fugitive.power == outlook.power]
    orders: list[Order] = []
    taken: list[str] = []
    for fugitive in sorted(fugitives, key=lambda fugitive: len(fugitive.retreats)):
        unit = fugitive.unit
        places = [unit.at(location) for location in fugitive.retreats if PROVINCE_OF[location] not in taken]
        if places:
            place = max(places, key=lambda place: _usefulness(outlook, place))
            taken.append(place.province)
            orders.append(Retreat(unit, place.location))
        else:
            orders.append(Disband(unit))
    return orders


def adjustments(outlook: Outlook, random: Random) -> list[Order]:
    due = outlook.board.adjustment(outlook.power)
    if due > 0:
        return [Build(unit) for unit in _recruits(outlook, due, random)]
    idlest = sorted(outlook.units.values(), key=lambda unit: _usefulness(outlook, unit))
    return [Disband(unit) for unit in idlest[:-due]]


def _recruits(outlook: Outlook, count: int, random: Random) -> list[Unit]:
    """The best placed new units, where a kind is worth less the more of it the power has."""
    choices = [order.unit for order in legal_orders(outlook.board, outlook.power) if isinstance(order, Build)]
    forces = list(outlook.units.values())

    def appeal(unit: Unit) -> int:
        alike = sum(other.kind == unit.kind for other in forces)
        return _usefulness(outlook, unit) * random.randint(80, 120) // (_CROWDING + alike)

    for _ in range(count):
        forces.append(max(choices, key=appeal))
        choices = [unit for unit in choices if unit.province != forces[-1].province]
    return forces[-count:]


def _usefulness(outlook: Outlook, unit: Unit) -> int:
    return outlook.worth(unit) + (CENTER // 4 if unit.province in outlook.exposed else 0)
