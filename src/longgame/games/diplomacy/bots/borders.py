"""Where two powers meet on the board, and so what they could agree on."""

from collections.abc import Iterator

from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import PROVINCE_OF, PROVINCES, neighbors
from longgame.games.diplomacy.engine.orders import Move, SupportMove
from longgame.games.diplomacy.engine.units import MOVES, REACH


def reach(board: Board, power: str) -> frozenset[str]:
    """The provinces that the power could move into, and has no unit in."""
    units = board.units_of(power)
    return frozenset().union(*(REACH[unit] for unit in units)).difference(unit.province for unit in units)


def holder(board: Board, province: str) -> str | None:
    """Who loses by an attack on the province."""
    return board.occupiers.get(province) or board.centers.get(province)


def threatened(board: Board, by: str, owner: str) -> list[str]:
    """The owner's centres that the other power could move into: two at most, which are enough to name in a pact."""
    return sorted(reach(board, by).intersection(board.centers_of(owner)))[:2]


def buffers(board: Board, one: str, other: str) -> list[str]:
    """The empty provinces, themselves no centres, that both powers could enter and that border centres of both."""
    owners = board.centers
    return [
        province
        for province in sorted(reach(board, one) & reach(board, other))
        if province not in board.units
        and not PROVINCES[province].center
        and {one, other} <= set(map(owners.get, neighbors(province)))
    ]


def joint_attacks(board: Board, mover: str, backer: str) -> Iterator[tuple[Move, SupportMove]]:
    """The attacks on third powers' centres that one power could make with the other's support."""
    for unit in board.units_of(mover):
        for location in MOVES[unit]:
            target = PROVINCE_OF[location]
            third = holder(board, target) not in (None, mover, backer) and board.centers.get(target) != backer
            if third and PROVINCES[target].center:
                for helper in board.units_of(backer):
                    if target in REACH[helper]:
                        yield Move(unit, location), SupportMove(helper, unit, target)
