"""The rows of CivBench's files and tables, as far as a record needs them."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from longgame.core.errors import BadInput
from longgame.core.nesting import TOO_DEEP, is_too_deep

Turn = Annotated[int, Meta(ge=0, le=10_000)]
Figure = Annotated[float, Meta(ge=-1e12, le=1e12)] | None

_ADVANCED = re.compile(r"Turn \d+ -> (\d{1,4})")
_NESTED = ("params", "outcome", "reflections", "diplo_states", "unit_composition", "techs", "civics")
"""The tables hold these as JSON text."""


class Ending(Struct):
    is_defeat: bool
    winner_civ: str = ""
    winner_leader: str = ""
    victory_type: str = ""


class LogRow(Struct, kw_only=True):
    """`turn` is the last that the harness had read, and 0 until it has read one."""

    type: str
    tool: str
    game: str = ""
    civ: str = ""
    seed: Annotated[int, Meta(gt=-(2**53), lt=2**53)] = 0
    turn: Turn = 0
    params: dict[str, Any] = {}
    result: str = ""
    result_summary: str = ""
    success: bool = True
    agent_model: str = ""
    outcome: Ending | None = None

    @property
    def reply(self) -> str:
        return self.result or self.result_summary

    def advances(self) -> int | None:
        """The turn that the call brought, if it ended one."""
        found = _ADVANCED.search(self.reply) if self.tool == "end_turn" else None
        return int(found[1]) if found else None


class Relation(Struct):
    """`state` runs from allied (0) and declared friend (1) to denounced (5) and at war (6)."""

    state: int = -1
    alliance: str | None = None


class Terms(Struct, kw_only=True):
    """What a run was, as the agent's diary rows and the manifest give it."""

    agent_model: str = ""
    model_id: str = ""
    mcp_version: str = ""
    scenario_id: str = ""
    difficulty: str = ""
    map_type: str = ""
    map_size: str = ""
    game_speed: str = ""
    eval_track: str = ""
    exclude_reason: str = ""
    admissible: bool | None = None


class PlayerRow(Terms, kw_only=True):
    """One civilization as the agent ended a turn. A figure that the row lacks stays None."""

    turn: Turn
    pid: Annotated[int, Meta(ge=0, le=63)]
    civ: str
    game: str = ""
    timestamp: str = ""
    leader: str = ""
    is_agent: bool = False
    score: Figure = None
    cities: Figure = None
    pop: Figure = None
    science: Figure = None
    culture: Figure = None
    gold: Figure = None
    gold_per_turn: Figure = None
    faith: Figure = None
    faith_per_turn: Figure = None
    favor: Figure = None
    favor_per_turn: Figure = None
    military: Figure = None
    techs_completed: Figure = None
    civics_completed: Figure = None
    great_works: Figure = None
    territory: Figure = None
    exploration_pct: Figure = None
    era_score: Figure = None
    sci_vp: Figure = None
    diplo_vp: Figure = None
    tourism: Figure = None
    staycationers: Figure = None
    religion_cities: Figure = None
    suzerainties: Figure = None
    era: str = ""
    age: str = ""
    government: str = ""
    religion: str = ""
    current_research: str = ""
    current_civic: str = ""
    techs: list[str] = []
    civics: list[str] = []
    unit_composition: dict[str, int] = {}
    diplo_states: dict[str, Relation] | None = None
    reflections: dict[str, str] = {}


class CityRow(Struct, kw_only=True):
    turn: Turn
    pid: int
    city: str
    game: str = ""
    pop: int = 0
    producing: str = ""


class Manifest(Struct):
    mcp_version: str = ""
    metadata: dict[str, Any] = {}


class _Result(Struct, rename="camel"):
    result: str
    winner_civ: str = ""
    winner_leader: str = ""
    victory_type: str = ""


class GameRow(Terms, kw_only=True, rename="camel"):
    """A row of the dataset's table of games. Inherited fields keep their names, so those are given again."""

    agent_model: str = ""
    scenario_id: str = ""
    map_type: str = ""
    map_size: str = ""
    game_speed: str = ""
    eval_track: str = ""
    exclude_reason: str = ""
    mcp_version: str = field(default="", name="gitDescribe")
    outcome: _Result | None = None

    def ending(self) -> Ending | None:
        if (it := self.outcome) is None:
            return None
        return Ending(it.result == "defeat", it.winner_civ, it.winner_leader, it.victory_type)


@dataclass
class Run:
    """One game's rows, each kind in the order written. Any of the lists may be empty."""

    name: str
    log: list[LogRow]
    players: list[PlayerRow]
    cities: list[CityRow]
    terms: Terms
    ending: Ending | None = None


RowT = TypeVar("RowT", bound=Struct)


def read_row(values: object, kind: type[RowT], where: str) -> RowT:
    """A null counts as absent, since a table has one wherever a row lacks a column. Raises `BadInput`."""
    try:
        if isinstance(values, dict):
            values = {key: _unpacked(key, value) for key, value in values.items() if value is not None}
        if is_too_deep(values):
            raise RecursionError
        return msgspec.convert(values, kind, strict=False)
    except RecursionError:
        raise BadInput(f"{where} is {TOO_DEEP}.") from None
    except msgspec.DecodeError as error:
        raise BadInput(f"{where} is malformed. {str(error).replace('`$.', '`')}.") from None


def _unpacked(key: str, value: object) -> object:
    return msgspec.json.decode(value) if key in _NESTED and isinstance(value, str) else value
