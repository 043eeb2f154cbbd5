"""Which tiles came up in a seat's calls and their replies."""

import re
from collections import Counter

from longgame.core.measures import LOOKING, Measure, Tile, TileMap
from longgame.games.civ.measures.boards import Board
from longgame.games.civ.measures.calls import Call, calls_in
from longgame.games.civ.measures.course import Course, Seat
from longgame.games.civ.measures.watching import knows_showings
from longgame.record.entries import Called

_TOOLS = {
    "deliberate_scan": (
        *("get_map_area", "get_settle_advisor", "get_district_advisor", "get_wonder_advisor"),
        *("get_purchasable_tiles", "get_pathing_estimate"),
    ),
    "deliberate_action": ("unit_action", "city_action", "spy_action", "set_city_production", "purchase_tile"),
    "survey": ("get_strategic_map", "get_global_settle_advisor", "get_empire_resources"),
    "peripheral": (
        *("get_units", "get_cities", "get_spies", "get_diplomacy", "get_trade_routes", "get_trade_destinations"),
    ),
    "reactive": ("get_notifications",),
}
_KINDS = {tool: kind for kind, tools in _TOOLS.items() for tool in tools}
_PLACE = re.compile(r"\([0-9]{1,3},[0-9]{1,3}\)")
_LARGEST_MAP = 256
_ANY_BOARD = Board(0, 0, 0, {}, (), 0)

TILES_ATTENDED = Measure(
    name="tiles_attended",
    title="Tiles attended to",
    topic=LOOKING,
    meaning="Tiles that a call aimed at or its reply named. The attention map counts each by CivBench's kinds: "
    "deliberate scan, deliberate action, survey, peripheral and reactive.",
    cannot_tell="Whether a tile in a reply was noticed. Tiles in a brief, and those that a move only uncovers, "
    "are not counted.",
    form="rate",
)
LAND_ATTENDED = Measure(
    name="land_attended",
    title="Explored land attended to",
    topic=LOOKING,
    meaning="Of the land that the seat had explored by its last turn, the tiles that it attended to at least once.",
    cannot_tell="Whether the rest held anything that mattered.",
    of="explored land tiles",
    by_match=True,
)
MEASURES = (TILES_ATTENDED, LAND_ATTENDED)


def examine(course: Course, seat: Seat) -> None:
    sheet, ground, role = course.sheet, course.ground, seat.role
    if reason := course.why_no_looks(seat):
        sheet.skip(MEASURES, role, reason)
        return
    if not knows_showings(course, seat):
        sheet.skip(MEASURES, role, "the log has only the first words of each reply")
        return
    tiles = _tiles(seat, ground.width or _LARGEST_MAP, ground.height or _LARGEST_MAP)
    sheet.count(TILES_ATTENDED, role, len(tiles))
    land, cities = [], []
    if ground.land:
        civ = seat.boards[-1].civs[role]
        land = [ground.xy(place) for place in civ.explored_places() if place in ground.land]
        cities = [(*ground.xy(place), name) for place, name, *_ in civ.city_list]
        sheet.count(LAND_ATTENDED, role, len({(tile.x, tile.y) for tile in tiles}.intersection(land)), len(land))
    else:
        sheet.skip(LAND_ATTENDED, role, "the record has no map")
    if tiles:
        sheet.draw(
            TileMap(
                name="attention",
                title="Where its attention went",
                role=role,
                width=ground.width or 1 + max(tile.x for tile in tiles),
                height=ground.height or 1 + max(tile.y for tile in tiles),
                tiles=tiles,
                rows_up=True,
                land=land,
                places=cities,
            )
        )


def attended(entry: Called) -> tuple[str, set[str]]:
    """One entry's share of the attention map, for the viewer: the kind of attention, and each place as `(x,y)`."""
    calls = [call for call in calls_in(entry, 0, _ANY_BOARD) if call.worked and call.tool in _KINDS]
    return (_KINDS[calls[0].tool] if calls else ""), {place for call in calls for place in _places(call)}


def _tiles(seat: Seat, width: int, height: int) -> list[Tile]:
    """A long game names a million places, so they stay text until they have been counted."""
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in _TOOLS}
    by_turn: dict[int, set[str]] = {}
    for call in seat.calls:
        if call.worked and call.tool in _KINDS:
            places = _places(call)
            counts[_KINDS[call.tool]].update(places)
            by_turn.setdefault(call.board.turn, set()).update(places)
    first = {place: turn for turn in sorted(by_turn, reverse=True) for place in by_turn[turn]}
    last = {place: turn for turn in sorted(by_turn) for place in by_turn[turn]}
    tiles = []
    for place in sorted(first):
        x, y = map(int, place[1:-1].split(","))
        if x < width and y < height:
            kinds = {kind: counted[place] for kind, counted in counts.items() if place in counted}
            tiles.append(Tile(x, y, kinds, first[place], last[place]))
    return tiles


def _places(call: Call) -> set[str]:
    get = call.arguments.get
    aims = (f"({get(f'{aim}x')},{get(f'{aim}y')})" for aim in ("target_", "center_", "") if f"{aim}x" in call.arguments)
    return {*_PLACE.findall(call.result), *filter(_PLACE.fullmatch, aims)}
