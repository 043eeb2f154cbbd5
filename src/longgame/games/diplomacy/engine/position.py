"""A position, and the questions that it answers."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from longgame.games.diplomacy.engine import legal
from longgame.games.diplomacy.engine.geography import CENTERS_TO_WIN, HOMES, POWERS, power_named
from longgame.games.diplomacy.engine.orders import Order
from longgame.games.diplomacy.engine.phases import Phase, Step
from longgame.games.diplomacy.engine.units import Dislodged, Unit

Listing = dict[str, list[str]]
"""A power's legal orders, by province."""


class Position:
    """The pieces at the start of a phase. `Board` adds the ways to make one and to play on.

    Powers come back in lower case and are accepted in any. Every mapping is read-only and sorted by province, so equal
    positions answer alike, however they came about.
    """

    __slots__ = ("_centers", "_dislodged", "_due", "_listings", "_occupiers", "_phase", "_units")

    def __init__(
        self,
        phase: Phase,
        units: Mapping[str, Unit],
        occupiers: Mapping[str, str],
        centers: Mapping[str, str],
        dislodged: Mapping[str, Dislodged],
    ) -> None:
        provinces = sorted(units)
        self._phase = phase
        self._units = {province: units[province] for province in provinces}
        self._occupiers = {province: occupiers[province] for province in provinces}
        self._centers = centers  # They come sorted, and are shared until they change.
        self._dislodged = dict(sorted(dislodged.items())) if dislodged else {}
        self._due: dict[str, int] | None = None
        self._listings: dict[str, Listing] | None = None

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        parts = (self._units, self._occupiers, self._centers, self._dislodged)
        return (self._phase, *(tuple(part.items()) for part in parts))

    # The pieces

    @property
    def phase(self) -> Phase:
        return self._phase

    @property
    def name(self) -> str:
        """The phase as saved games name it: `S1901M`."""
        return str(self._phase)

    @property
    def units(self) -> Mapping[str, Unit]:
        """The unit in each occupied province. Dislodged units are not among them."""
        return MappingProxyType(self._units)

    @property
    def occupiers(self) -> Mapping[str, str]:
        """The power of each of those units."""
        return MappingProxyType(self._occupiers)

    @property
    def centers(self) -> Mapping[str, str]:
        """The owner of each supply centre that has one."""
        return MappingProxyType(self._centers)

    @property
    def dislodged(self) -> Mapping[str, Dislodged]:
        """In a retreat phase, the unit that must leave each province."""
        return MappingProxyType(self._dislodged)

    def units_of(self, power: str) -> list[Unit]:
        power = power_named(power)
        return [self._units[province] for province, occupier in self._occupiers.items() if occupier == power]

    def centers_of(self, power: str) -> list[str]:
        power = power_named(power)
        return [center for center, owner in self._centers.items() if owner == power]

    # The standing of the powers

    @property
    def is_over(self) -> bool:
        return self._phase.step is Step.COMPLETED

    @property
    def winner(self) -> str | None:
        """The power that ended the game with eighteen centres. None before the end, and for a saved draw."""
        return self._solo() if self.is_over else None

    def _solo(self) -> str | None:
        owners = list(self._centers.values())
        # Eighteen are more than half, so the owner of that many is the median one.
        median = sorted(owners)[len(owners) // 2] if owners else ""
        return median if owners.count(median) >= CENTERS_TO_WIN else None

    @property
    def eliminated(self) -> tuple[str, ...]:
        """The powers with no centre and no unit."""
        fugitives = (fugitive.power for fugitive in self._dislodged.values())
        alive = {*self._centers.values(), *self._occupiers.values(), *fugitives}
        return tuple(power for power in POWERS if power not in alive)

    def build_sites(self, power: str) -> list[str]:
        """The home centres that the power owns and that are empty."""
        power = power_named(power)
        return [home for home in HOMES[power] if self._centers.get(home) == power and home not in self._units]

    def adjustment(self, power: str) -> int:
        """In winter, how many units the power can build or, if negative, must disband. Otherwise 0."""
        return self._adjustments().get(power_named(power), 0)

    def _adjustments(self) -> Mapping[str, int]:
        """The same for all the powers that have any."""
        if self._phase.step is not Step.ADJUSTMENTS:
            return {}
        if self._due is None:
            surplus = dict.fromkeys(POWERS, 0)
            for power in self._centers.values():
                surplus[power] += 1
            for power in self._occupiers.values():
                surplus[power] -= 1
            for power, count in surplus.items():
                if count > 0:
                    surplus[power] = min(count, len(self.build_sites(power)))
            self._due = {power: due for power, due in surplus.items() if due}
        return self._due

    # Legal orders

    @property
    def to_order(self) -> tuple[str, ...]:
        """The powers that have orders to give in this phase."""
        return tuple(power for power in POWERS if self._listing(power))

    def legal_orders(self, power: str) -> dict[str, list[str]]:
        """The power's legal orders, by the province of the unit or build site. Empty if it has none to give."""
        return {province: orders.copy() for province, orders in self._listing(power).items()}

    def options(self, power: str) -> dict[str, list[Order]]:
        """The same as typed orders."""
        typed = legal.LISTED.__getitem__
        return {province: list(map(typed, orders)) for province, orders in self._listing(power).items()}

    def exact_orders(self, power: str, texts: Iterable[object]) -> list[Order] | None:
        """The typed orders, if each text is in `legal_orders` letter for letter and is for another province."""
        unordered = self._listing(power).copy()
        orders, listed = [], legal.LISTED
        for text in texts:
            if type(text) is not str:
                return None
            if text not in unordered.pop(text[2:5], ()) and not (text == legal.WAIVE and self.adjustment(power) > 0):
                return None
            orders.append(listed[text])
        return orders

    def _listing(self, power: str) -> Listing:
        listings = self._listings
        if listings is None:
            listings = self._listings = self._list_orders()
        return listings[power if type(power) is str and power in listings else power_named(power)]

    def _list_orders(self) -> dict[str, Listing]:
        listings: dict[str, Listing] = {power: {} for power in POWERS}
        if self._phase.step is Step.MOVEMENT:
            for (province, power), orders in zip(
                self._occupiers.items(), legal.movement_orders(self._units), strict=True
            ):
                listings[power][province] = orders
        elif self._phase.step is Step.RETREATS:
            for province, fugitive in self._dislodged.items():
                listings[fugitive.power][province] = legal.retreat_orders(fugitive)
        else:
            for power, adjustment in self._adjustments().items():
                if adjustment > 0:
                    listings[power] = {site: [*legal.build_orders(site)] for site in self.build_sites(power)}
                else:
                    listings[power] = {unit.province: [legal.disband_order(unit)] for unit in self.units_of(power)}
        return listings
