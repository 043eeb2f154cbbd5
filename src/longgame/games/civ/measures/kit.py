"""The civilization's own units, buildings, districts and improvements, and whether they were ever made."""

from longgame.core.measures import FINISHING, Measure
from longgame.games.civ.measures.boards import Board
from longgame.games.civ.measures.course import Course, Seat

_TIME_TO_USE = 20

KIT_UNUSED = Measure(
    name="kit_unused",
    title="Own kit left unused",
    topic=FINISHING,
    meaning="Of the civilization's unique units, buildings, districts and improvements whose technology or civic it "
    f"had for {_TIME_TO_USE} turns, those that it never had one of.",
    cannot_tell="Whether it had the coast, resource or district that one needs, or a reason to want it. In an "
    "imported game only the kit that our rules also have is counted.",
    of=f"unique items open to it for {_TIME_TO_USE} turns",
    better="lower",
)
MEASURES = (KIT_UNUSED,)


def examine(course: Course, seat: Seat) -> None:
    sheet, role = course.sheet, seat.role
    civs = [(board, board.civs[role]) for board in seat.boards if board.civs]
    if (reason := course.why_no_calls(seat)) or all(civ.kit is None for _, civ in civs):
        sheet.skip(KIT_UNUSED, role, reason or "the record does not list its kit")
        return
    unlocked: dict[str, Board] = {item: board for board, civ in reversed(civs) for item in civ.kit or ()}
    made = {
        *(kind for _, civ in civs for kind in civ.units or civ.unit_counts),
        *(deed.what for deed in course.deeds if deed.kind == "completed" and deed.role == role),
        *(call.item for call in seat.used("purchase_item")),
        *(call.item for call in seat.used("unit_action") if call.result.startswith("IMPROVING")),
        *course.ground.works.get(civs[0][1].player, ()),
    }
    for item, board in sorted(unlocked.items()):
        turns = seat.clocks[-1] - board.clock
        if turns < _TIME_TO_USE:
            continue
        sheet.count(KIT_UNUSED, role, item not in made)
        if item not in made:
            text = f"{role} had its own {item} unlocked for {turns} turns, from turn {board.turn}, and never made one."
            sheet.find("unused_kit", role, text, at=[board.at], turn=board.turn, tone="bad", weight=turns)
