"""Orders as typed values. `str(order)` is the canonical notation, which saved games also use."""

from msgspec import Struct

from longgame.games.diplomacy.engine.units import Unit


class _Order(Struct, frozen=True, cache_hash=True, gc=False):
    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Hold(_Order, frozen=True):
    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit.name} H"


class Move(_Order, frozen=True):
    """`via` asks for a convoy. Every move to a province that is no neighbour has it."""

    unit: Unit
    destination: str
    via: bool = False

    def __str__(self) -> str:
        return f"{self.unit.name} - {self.destination}{' VIA' if self.via else ''}"


class SupportHold(_Order, frozen=True):
    unit: Unit
    aided: Unit

    def __str__(self) -> str:
        return f"{self.unit.name} S {self.aided.name}"


class SupportMove(_Order, frozen=True):
    """A destination with a coast supports only the move to that coast. One without supports a move to either."""

    unit: Unit
    aided: Unit
    destination: str

    def __str__(self) -> str:
        return f"{self.unit.name} S {self.aided.name} - {self.destination}"


class Convoy(_Order, frozen=True):
    unit: Unit
    aided: Unit
    destination: str

    def __str__(self) -> str:
        return f"{self.unit.name} C {self.aided.name} - {self.destination}"


class Retreat(_Order, frozen=True):
    unit: Unit
    destination: str

    def __str__(self) -> str:
        return f"{self.unit.name} R {self.destination}"


class Disband(_Order, frozen=True):
    """Given to a dislodged unit, or in winter to a unit too many."""

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit.name} D"


class Build(_Order, frozen=True):
    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit.name} B"


class Waive(_Order, frozen=True):
    """Gives up one build."""

    def __str__(self) -> str:
        return "WAIVE"


Support = SupportHold | SupportMove
UnitOrder = Hold | Move | SupportHold | SupportMove | Convoy | Retreat | Disband | Build
Order = UnitOrder | Waive
