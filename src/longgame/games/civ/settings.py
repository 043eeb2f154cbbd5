"""What `--set` may change, and how a scenario fills in the rest."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self, get_args

import msgspec
from msgspec import Meta, Struct, field

from longgame.core.errors import BadInput, Unreadable, unknown
from longgame.core.game import Data, Settings
from longgame.core.schema import read_struct
from longgame.core.text import slug
from longgame.games.civ import scenarios
from longgame.games.civ.api.views import Victory
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools.briefs import Sensorium

CIVILIZATIONS = {civ.role: civ.id for civ in RULES.civilizations.values()}

ToolSet = Literal["full", "core"]
MapKind = Literal["pangaea", "continents", "snowflake"]
MapSize = Literal["duel", "tiny", "small", "standard"]
Difficulty = Literal["settler", "chieftain", "warlord", "prince", "king", "emperor", "immortal", "deity"]
Turns = Annotated[int, Meta(ge=1, le=1000)]
Briefing = Annotated[str, Meta(max_length=5000)]


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The keys of a scenario's file."""

    map: MapKind
    size: MapSize
    civs: list[str]
    difficulty: Difficulty = "prince"
    turns: Turns = 330
    barbarians: bool = True
    city_states: bool = True
    victories: list[Victory] = field(default_factory=lambda: list(get_args(Victory)))
    briefing: Briefing = ""

    @property
    def difficulty_id(self) -> str:
        return f"DIFFICULTY_{self.difficulty.upper()}"


class CivSettings(Settings, frozen=True, kw_only=True):
    """What is None comes from the scenario."""

    adjustable: ClassVar[frozenset[str]] = frozenset({"sensorium", "turns"})

    scenario: Annotated[str, Meta(description=f"{', '.join(scenarios.NAMES)}, or a TOML file of your own.")] = (
        "ground_control"
    )
    turns: Annotated[Turns | None, Meta(description="The turn limit: 330, unless the scenario says otherwise.")] = None
    sensorium: Annotated[Sensorium, Meta(description="What a seat is told unasked.")] = "civbench"
    tools: Annotated[ToolSet, Meta(description="core lists few tools, and a steward does the rest.")] = "full"
    loading: Annotated[bool, Meta(description="Let seats load saves. Each load is recorded.")] = False
    map: Annotated[MapKind | None, Meta(description="In place of the scenario's, as are all below.")] = None
    size: MapSize | None = None
    civs: Annotated[
        int | str | list[str] | None, Meta(description="How many civilizations, or their names joined by commas.")
    ] = None
    difficulty: Difficulty | None = None
    barbarians: bool | None = None
    city_states: bool | None = None
    victories: list[Victory] | None = None
    briefing: Annotated[Briefing | None, Meta(description="What the first seat is told of its task.")] = None

    def resolved(self) -> Self:
        """With the scenario's values written in, and its file's name in place of its path."""
        name = self.scenario.strip()
        if self._is_complete():
            return self
        if not scenarios.is_path(name):
            return msgspec.structs.replace(self, scenario=slug(name), **_keys(self.plan()))
        plan = self._over(_read_scenario(scenarios.from_file(name), name))
        return msgspec.structs.replace(self, scenario=Path(name).name, **_keys(plan))

    def plan(self) -> Scenario:
        """What is to be played. Unless the settings are resolved, the scenario must be one that ships."""
        if self._is_complete():
            return _checked(Scenario(**_keys(self)))
        return self._over(_read_scenario(scenarios.shipped(self.scenario), self.scenario))

    def _is_complete(self) -> bool:
        return None not in _keys(self).values() and isinstance(self.civs, list)

    def _over(self, scenario: Scenario) -> Scenario:
        chosen = {key: value for key, value in _keys(self).items() if value is not None}
        chosen["civs"] = _roster(self.civs, scenario.civs)
        if chosen.keys() & {"map", "size", "difficulty", "victories"} or chosen["civs"][:1] != scenario.civs[:1]:
            # The scenario's briefing may no longer be true.
            chosen.setdefault("briefing", "")
        return _checked(msgspec.structs.replace(scenario, **chosen))


def _keys(values: Scenario | CivSettings) -> Data:
    return {key: getattr(values, key) for key in Scenario.__struct_fields__}


def _read_scenario(values: Data, source: str) -> Scenario:
    try:
        if isinstance(civs := values.get("civs"), int):
            values = values | {"civs": _roster(civs, [])}
        scenario = read_struct(Scenario, values)
        return _checked(msgspec.structs.replace(scenario, civs=_roster(scenario.civs, [])))
    except (Unreadable, BadInput) as error:
        raise BadInput(f"The scenario {source} has a mistake. {error}") from None


def _roster(civs: int | str | list[str] | None, usual: list[str]) -> list[str]:
    """A number takes the first of the usual civilizations, and then others in the order of the rules."""
    if civs is None:
        return usual
    written = ",".join(civs) if isinstance(civs, list) else str(civs).strip()
    if not written.isdecimal():
        return [name.removeprefix("civilization_") for name in re.findall(r"[\w.-]+", written.lower())]
    everyone = list(dict.fromkeys([*usual, *CIVILIZATIONS]))
    if len(written) > 3 or int(written) > len(everyone):
        raise BadInput(f"There are only {len(everyone)} civilizations.")
    return everyone[: int(written)]


def _checked(scenario: Scenario) -> Scenario:
    for name, times in Counter(scenario.civs).items():
        if name not in CIVILIZATIONS:
            raise BadInput(unknown("civilization", name, CIVILIZATIONS))
        if times > 1:
            raise BadInput(f"{name} is named twice among the civs.")
    if len(scenario.civs) < 2:
        raise BadInput("A game takes at least 2 civs.")
    return scenario
