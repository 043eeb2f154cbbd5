"""What a match must remember of the real game. It follows the match's events, whether live or read back."""

import secrets

import msgspec

from longgame.core.game import Data, Standing
from longgame.games.civ.api import commands
from longgame.games.civ.autosaves import KEPT
from longgame.games.civ.civ6.chart import Seen
from longgame.games.civ.civ6.events import Began, Charted
from longgame.games.civ.tools.diary import Diary, Page

_UNIT_COMMANDS = {kind.__name__: kind for kind in commands.UnitCommand.__subclasses__()}


class Journal:
    def __init__(self, role: str) -> None:
        self.mark = secrets.token_hex(4)
        self.turn = 0
        """0 until the game has been reached."""
        self.standing = Standing(role, 1, 0)
        self.diary = Diary()
        self.loads = 0
        self.saves: list[Began] = []
        """The latest turns that have one, oldest first."""
        self.latest: Began | None = None
        self.errands: dict[int, commands.UnitCommand] = {}
        self._errands_as_saved: dict[int, dict[int, commands.UnitCommand]] = {}
        self.seen = Seen({}, {})
        self._seen_as_saved: dict[int, Seen] = {}

    def follow(self, event: str, data: Data) -> None:
        pages = self.diary.pages
        match event:
            case "began":
                self.latest = began = msgspec.convert(data | {"audience": ()}, Began)
                self.mark, self.turn, self.standing = began.mark, began.turn, began.standing
                self.saves = [*(each for each in self.saves if each.turn < began.turn), *[began] * bool(began.save)]
                del self.saves[:-KEPT]
                self._errands_as_saved[began.turn] = self.errands
                seen = self._seen_as_saved | {began.turn: self.seen.copy()}
                self._seen_as_saved = {each.turn: seen[each.turn] for each in self.saves}
            case "charted":
                charted = msgspec.convert(data | {"audience": ()}, Charted)
                self.seen.land.update((place, (tile, yields)) for place, tile, yields in charted.land)
                self.seen.cities.update((city.at, city) for city in charted.cities)
                for place in charted.razed:
                    del self.seen.cities[place]
            case "errands":
                orders = (msgspec.convert(fields, _UNIT_COMMANDS[kind]) for kind, fields in data["orders"])
                self.errands = {order.unit: order for order in orders}
            case "filed":
                page = msgspec.convert(data["page"], Page)
                pages[:] = [*(each for each in pages if each.turn != page.turn), page]
            case "loaded":
                self.loads += 1
                self.errands = self._errands_as_saved[data["to_turn"]]
                self.seen = self._seen_as_saved[data["to_turn"]].copy()
                pages[:] = [page for page in pages if page.turn < data["to_turn"]]

    def save_names(self) -> list[str]:
        """Newest first."""
        return [began.save for began in reversed(self.saves) if began.save]

    def name_for(self, turn: int) -> str:
        """A turn that is played again gets a new name, so that its old file cannot pass for the new one."""
        return f"LongGame_{self.mark}_{turn:04}" + (f"_{self.loads}" if self.loads else "")
