"""The five of CivBench's tools that only the real game has a use for."""

from typing import Annotated, Literal

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.text import clip, printable
from longgame.games.civ.civ6.bridge import CORE, UI, Bridge
from longgame.games.civ.civ6.wire import ScriptError
from longgame.games.civ.tools.base import CivTool
from longgame.games.civ.tools.saves import LoadGameSave, LoadSave, Saves

_LONGEST_OUTPUT = 20_000


class RunLua(CivTool):
    """Run Lua in the game, and get what it prints. It is recorded, and the match then does not count."""

    code: Annotated[str, Meta(max_length=10_000)]
    context: Literal["gamecore", "ingame"] = "gamecore"

    def run(self, bridge: Bridge) -> str:
        try:
            printed = bridge.script(CORE if self.context == "gamecore" else UI, "run_lua", str, self.code)
        except ScriptError as error:
            raise Illegal(clip(printable(str(error)), 1000)) from None
        return clip(printable(printed), _LONGEST_OUTPUT) or "It printed nothing."


class KillGame(CivTool):
    """End the game's process, if it is this match's to end. Then call restart_and_load."""


class LaunchGame(CivTool):
    """Start the game, if it is not running."""


class LoadSaveFromMenu(CivTool):
    """As load_game_save, but with no name it takes the newest save."""

    save_name: str | None = None

    def chosen(self, saves: Saves) -> str:
        return (LoadGameSave(self.save_name) if self.save_name else LoadSave(1)).chosen(saves)


class RestartAndLoad(LoadSaveFromMenu):
    """kill_game, launch_game and load_save_from_menu in one."""


LIFECYCLE = (KillGame, LaunchGame, LoadSaveFromMenu, RestartAndLoad)
