"""The deals that the board allows between a bot and another power."""

from collections.abc import Iterator
from typing import NamedTuple

from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import PROVINCE_OF, PROVINCES
from longgame.games.diplomacy.engine.orders import Move, SupportMove, UnitOrder
from longgame.games.diplomacy.engine.units import MOVES, REACH, Unit
from longgame.games.diplomacy.press import Pledge


class JointAttack(NamedTuple):
    move: Move
    support: SupportMove
    foe: str

    @property
    def target(self) -> str:
        return self.support.destination


def order_pledge(sender: str, to: str, order: UnitOrder) -> Pledge:
    return Pledge(sender, to, "order", str(order))


def reach(board: Board, power: str) -> frozenset[str]:
    """The provinces that the power could move into, and has no unit in."""
    units = board.units_of(power)
    return frozenset().union(*(REACH[unit] for unit in units)).difference(unit.province for unit in units)


def buffers(board: Board, one: str, other: str) -> list[str]:
    """The empty provinces between two powers that are worth leaving empty: no centre is."""
    between = reach(board, one) & reach(board, other)
    return sorted(province for province in between if province not in board.units and not PROVINCES[province].center)


def threatened(board: Board, by: str, owner: str) -> list[str]:
    """The owner's centres that the other power could move into."""
    return sorted(reach(board, by).intersection(board.centers_of(owner)))


def holder(board: Board, province: str) -> str | None:
    """Who loses by an attack on the province."""
    return board.occupiers.get(province) or board.centers.get(province)


def joint_attacks(council: Council, mover: str, backer: str) -> Iterator[JointAttack]:
    """The attacks on centres held by the bot's foes that one power could make with the other's support."""
    board = council.board
    for unit in board.units_of(mover):
        for location in MOVES[unit]:
            target = PROVINCE_OF[location]
            foe = holder(board, target)
            theirs = PROVINCES[target].center and board.centers.get(target) != backer
            if theirs and foe and foe not in (mover, backer) and council.relations.is_foe(foe):
                for helper in backers(board, backer, target):
                    yield JointAttack(Move(unit, location), SupportMove(helper, unit, target), foe)


def backers(board: Board, power: str, target: str) -> list[Unit]:
    return [unit for unit in board.units_of(power) if target in REACH[unit]]
