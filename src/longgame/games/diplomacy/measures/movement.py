"""One movement phase as the record tells it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from longgame.core.errors import LongGameError
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF
from longgame.games.diplomacy.engine.movement import Battle, supported_province
from longgame.games.diplomacy.engine.orders import Convoy, Move, SupportHold, SupportMove, UnitOrder, Waive
from longgame.games.diplomacy.engine.results import Outcome
from longgame.games.diplomacy.events import MessageSent, OrderResult, PromiseSettled
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.press import Pledge

Help = SupportHold | SupportMove | Convoy


@dataclass
class Minutes:
    """What was said and ordered. Each `..._at` gives lines of the record."""

    position: Layout
    position_at: int
    friends: dict[str, set[str]] = field(default_factory=dict)
    """Whom each power counted as friendly or an ally when the phase began."""
    friends_at: int = 0
    rifts: set[frozenset[str]] = field(default_factory=set)
    """The pairs that fell out in the last movement. Relationships are set with the orders, and cannot show it yet."""
    messages: list[MessageSent] = field(default_factory=list)
    promised_at: dict[Pledge, int] = field(default_factory=dict)
    settled: list[PromiseSettled] = field(default_factory=list)
    results: dict[str, list[OrderResult]] = field(default_factory=dict)
    """By power, one for each unit."""
    orders_at: dict[str, int] = field(default_factory=dict)
    lookers: set[str] = field(default_factory=set)
    fallbacks: set[str] = field(default_factory=set)


class Movement(Struct):
    """The phase on today's board. `orders` has one for each unit, by its province."""

    minutes: Minutes
    board: Board
    orders: dict[str, UnitOrder]
    options: dict[str, list[UnitOrder]]
    battle: Battle

    def orders_of(self, power: str) -> list[UnitOrder]:
        return [order for province, order in self.orders.items() if self.battle.occupiers[province] == power]

    def aided(self, order: UnitOrder) -> str | None:
        """The power whose unit the order supports or convoys."""
        return self.battle.occupiers[order.aided.province] if isinstance(order, Help) else None

    def attacks(self, power: str) -> Iterator[tuple[UnitOrder, str]]:
        """Its moves into others' centres and its supports for such moves, each with the centre's owner."""
        for order in self.orders_of(power):
            owner = self.board.centers.get(aim(order))
            if isinstance(order, Move | SupportMove) and owner and owner not in (power, self.aided(order)):
                yield order, owner

    def entrusted(self, power: str) -> set[str]:
        """The provinces that were entered in breach of a promise that the power had heard."""
        broken = (one for one in self.minutes.settled if not one.kept and one.promise.sender != power)
        deeds = {one.deed for one in broken if one.promise.known_to(power)}
        return {aim(order) for order in self.orders.values() if str(order) in deeds}


def replayed(minutes: Minutes) -> Movement | None:
    """The phase, if today's rules allow its orders and give them the outcome that the record has."""
    try:
        board = minutes.position.board()
    except LongGameError:
        return None
    options = {
        province: [order for order in orders if not isinstance(order, Waive)]
        for power in POWERS
        for province, orders in board.options(power).items()
    }
    results = {result.order: result for results in minutes.results.values() for result in results}
    listed = (
        zip(texts, options[at], strict=True) for power in POWERS for at, texts in board.legal_orders(power).items()
    )
    orders = {order.unit.province: order for pairs in listed for text, order in pairs if text in results}
    if len(orders) != len(results) or len(orders) != len(options):
        return None
    battle = Battle(dict(board.occupiers), orders.values())
    for province, order in orders.items():
        result = results[str(order)]
        moved = isinstance(order, Move) and result.outcome is Outcome.SUCCEEDED
        if moved != (province in battle.moved) or bool(result.dislodged_by) != (province in battle.dislodged):
            return None
    return Movement(minutes, board, orders, options, battle)


def aim(order: UnitOrder) -> str:
    """The province that a unit moves to or gives support into, or else its own."""
    if isinstance(order, Move):
        return PROVINCE_OF[order.destination]
    return supported_province(order) if isinstance(order, SupportHold | SupportMove) else order.unit.province


def occupiers_after(battle: Battle) -> dict[str, str]:
    """The power in each occupied province, before any retreat."""
    stayed = {province: power for province, power in battle.occupiers.items() if province not in battle.moved}
    return stayed | {battle.targets[origin]: battle.occupiers[origin] for origin in battle.moved}
