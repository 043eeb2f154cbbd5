"""A seat's calls, and the classes of tool that CivBench's measures count."""

import re
from collections.abc import Iterator

from msgspec import Struct

from longgame.core.game import Data
from longgame.games.civ.measures.boards import Board
from longgame.record.entries import Called

VICTORY_CHECK = "get_victory_progress"
VICTORY_MONITORING = frozenset({VICTORY_CHECK, "get_religion_spread"})
MONITORING = VICTORY_MONITORING | {
    *("get_strategic_map", "get_global_settle_advisor", "get_empire_resources"),
    *("get_great_people", "get_world_congress", "get_trade_routes"),
}
LOADS = frozenset({"load_save", "load_game_save", "load_save_from_menu", "restart_and_load"})
MANAGEMENT = LOADS | {"get_diary", "list_saves", "kill_game", "launch_game"}
ADDITIONS = frozenset({"get_rules", "send_message", "concede", "evangelize_belief", "commit", "dispose", "ledger"})
"""Ours and the warden's. CivBench has nothing like them, so its formulas leave them out."""

_MADE = re.compile(r"(?:PRODUCING|QUEUED|PURCHASED|UPGRADED|IMPROVING)\|([A-Z]+_[A-Z_]+)")
_ORDER = re.compile(r"^\[id:-?\d+\] (?!at \()", re.MULTILINE)
"""How the reply to each order of a batch begins. The line that says a unit needs a new order begins with an id too."""
_CIVILIAN = re.compile(
    "UNIT_(SETTLER|BUILDER|TRADER|MISSIONARY|APOSTLE|INQUISITOR|GURU|SPY|ARCHAEOLOGIST|NATURALIST|ROCK_BAND|GREAT_)"
)


class Call(Struct, gc=False):
    """`answered` is false for what the game never saw: a call that could not be read, or that its harness failed on."""

    at: int
    board: Board
    tool: str
    arguments: Data
    result: str
    worked: bool
    refused: bool
    answered: bool

    @property
    def is_query(self) -> bool:
        return self.tool.startswith("get_")

    @property
    def action(self) -> str:
        return str(self.arguments.get("action", "")).lower()

    @property
    def item(self) -> str:
        """The id of what it began, bought or built. A player may name it loosely, so the reply is asked first."""
        if found := _MADE.search(self.result):
            return found[1]
        return str(self.arguments.get("item_name") or self.arguments.get("improvement") or "").upper()


def is_military(item: str) -> bool:
    return item.startswith("UNIT_") and not _CIVILIAN.match(item)


def calls_in(entry: Called, at: int, board: Board) -> Iterator[Call]:
    """Each order of an `order_units` is a `unit_action`, so that no measure turns on how a player batches."""
    arguments = entry.arguments if isinstance(entry.arguments, dict) else {}
    answered = entry.applied or entry.fault == "illegal"
    replies = _ORDER.split(entry.result)[1:] if entry.tool == "order_units" and answered else ()
    for order, reply in zip(arguments.get("orders", ()) if replies else (), replies, strict=False):
        refused = reply.startswith("Error")
        yield Call(at, board, "unit_action", order, reply.strip(), not refused, refused, answered)
    if not replies:
        yield Call(at, board, entry.tool, arguments, entry.result, entry.applied, entry.fault is not None, answered)
