"""The tools for saved games, and for popups. `saves` are their names, newest first, or None if loading is off."""

from collections.abc import Sequence
from typing import ClassVar

from longgame.core.errors import Illegal
from longgame.core.text import quote
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.tools.base import Action, CivTool
from longgame.games.civ.tools.words import lines

Saves = Sequence[str] | None

_OFF = "Loading is off in this match. Play on from where you are."


class DismissPopup(Action):
    """Close a popup, if one is open."""

    def carry_out(self, realm: Realm) -> str:
        return "No popup is open."


class ListSaves(CivTool):
    """The saves that could be loaded."""

    read_only: ClassVar[bool] = True

    def read(self, saves: Saves) -> str:
        return _OFF if saves is None else lines(*(f"{number}. {name}" for number, name in enumerate(saves, 1)))


class LoadSave(CivTool):
    """Go back to a save by its number, if the match allows it. It is recorded, and your diary goes back too."""

    save_index: int

    def chosen(self, saves: Saves) -> str:
        if saves is None or not 1 <= self.save_index <= len(saves):
            raise Illegal(_OFF if saves is None else f"The saves are numbered from 1 to {len(saves)}.")
        return saves[self.save_index - 1]


class LoadGameSave(CivTool):
    """As load_save, by name."""

    save_name: str

    def chosen(self, saves: Saves) -> str:
        if saves is None:
            raise Illegal(_OFF)
        for name in saves:
            if name.lower() == self.save_name.strip().lower():
                return name
        raise Illegal(f"There is no save {quote(self.save_name[:80])}. There are: {', '.join(saves)}.")
