"""What `--set` may change. The rest is decided by the save, and by `machine`."""

from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from longgame.core.errors import BadInput, Unreadable
from longgame.core.game import Settings
from longgame.core.paths import user_path
from longgame.core.schema import read_struct
from longgame.core.text import slug
from longgame.games.civ import scenarios
from longgame.games.civ.civ6.machine import SUFFIX
from longgame.games.civ.settings import Briefing, Turns
from longgame.games.civ.tools.briefs import Sensorium

Save = Annotated[str, Meta(min_length=1, max_length=1000)]
Civilization = Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z_ -]{0,40}$")]


class Scenario(Struct, forbid_unknown_fields=True):
    """The keys of a scenario's file."""

    save: Save
    civ: Civilization | None = None
    turns: Turns | None = None
    briefing: Briefing | None = None


class Civ6Settings(Settings, frozen=True, kw_only=True):
    save: Annotated[
        Save | None, Meta(description="A save's file, or its name in the game. Without one, the game that is loaded.")
    ] = None
    scenario: Annotated[
        str | None, Meta(description=f"{', '.join(scenarios.NAMES)} with a save of it, or a TOML file of your own.")
    ] = None
    civ: Annotated[Civilization | None, Meta(description="Whom the save must be played as. It is the seat's role.")] = (
        None
    )
    turns: Annotated[Turns | None, Meta(description="The last turn, if it is to be before the game's own.")] = None
    briefing: Annotated[Briefing | None, Meta(description="What the seat is told of its task.")] = None
    sensorium: Annotated[Sensorium, Meta(description="What the seat is told unasked.")] = "civbench"
    loading: Annotated[bool, Meta(description="Let the seat load saves and restart the game.")] = False
    lua: Annotated[bool, Meta(description="Give the seat run_lua, with which it can do anything in the game.")] = False
    patience: Annotated[
        int, Meta(ge=1, le=86_400, description="Seconds to wait for the others' turns or a load, before giving up.")
    ] = 600

    @property
    def role(self) -> str:
        return slug(self.civ).removeprefix("civilization_") if self.civ else "player"

    def resolved(self) -> Self:
        name = (self.scenario or "").strip()
        if not name:
            return self
        if scenarios.is_path(name):
            name, scenario = Path(name).stem.replace(".", "_"), _read(name)
        elif self.save is None:
            scenarios.shipped(name)
            raise BadInput(f"The real game cannot be set up from here. Make a game of {name}, and name it in save.")
        else:
            values = scenarios.shipped(name)
            name, scenario = slug(name), Scenario(self.save, values["civs"][0], values["turns"], values["briefing"])
        taken = {key: getattr(scenario, key) for key in Scenario.__struct_fields__ if getattr(self, key) is None}
        return msgspec.structs.replace(self, scenario=name, **taken)


def _read(path: str) -> Scenario:
    """A save's file is looked for beside the scenario's."""
    try:
        scenario = read_struct(Scenario, scenarios.from_file(path))
    except Unreadable as error:
        raise BadInput(f"The scenario {path} has a mistake. {error}") from None
    if scenario.save.endswith(SUFFIX):
        scenario.save = str((user_path(path).parent / user_path(scenario.save)).resolve())
    return scenario
