"""Who sits where. Luck cancels because a block's players go through the same seats on the same seed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from longgame.core.streams import stream
from longgame.study.plan import Schedule


class Seatings(NamedTuple):
    """One match of a block. `subjects` has the players under study by role, and `others` the field."""

    lineup: int
    rotation: int
    subjects: dict[str, int]
    others: dict[str, int]


def block_seed(study_seed: int, block: int) -> int:
    """It depends on the block's number alone, so more blocks can be added later."""
    return stream(study_seed, "block", block).randrange(2**53)


def seat_block(
    schedule: Schedule, roles: Sequence[str], open_roles: Sequence[str], players: int, field: int, key: int
) -> Iterator[Seatings]:
    """Players and the field are numbered from 0. Players take `open_roles` only, and the field all that is left."""
    for lineup, group in enumerate(_lineups(schedule, players, len(open_roles), key), 1):
        members = cycle(range(field))
        ring = [(True, player) for player in group] + [(False, next(members)) for _ in open_roles[len(group) :]]
        if schedule == "rotation":
            # A turn of the ring keeps everyone's neighbours, so each block draws other neighbours.
            stream(key, "neighbours", lineup).shuffle(ring)
        still = {role: (False, next(members)) for role in roles if role not in open_roles}
        for turn in range(1 if schedule == "fixed" else len(ring)):
            seated = still | {role: ring[place - turn] for place, role in enumerate(open_roles)}
            yield Seatings(lineup, turn + 1, _those(seated, True), _those(seated, False))


def _lineups(schedule: Schedule, players: int, seats: int, key: int) -> list[list[int]]:
    everyone = list(range(players))
    if schedule == "field":
        return [[player] for player in everyone]
    if players <= seats:
        return [everyone]
    # The last table is filled up with players who have sat already, and who they are changes with the block.
    stream(key, "tables").shuffle(everyone)
    return [(everyone * 2)[first : first + seats] for first in range(0, players, seats)]


def _those(seated: Mapping[str, tuple[bool, int]], under_study: bool) -> dict[str, int]:
    return {role: number for role, (is_subject, number) in seated.items() if is_subject == under_study}
