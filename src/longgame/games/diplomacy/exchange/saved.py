"""The parts of a saved game that are read. Whatever else it holds, such as keys, is never looked at."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from longgame.games.diplomacy.events import Ending
from longgame.games.diplomacy.settings import MOST_ROUNDS, MOST_YEARS
from longgame.games.diplomacy.tools import Promise

FORMAT: Final = "lmvsgame"
BROADCAST: Final = "GLOBAL"
SUMMARY_LABEL: Final = "CONSOLIDATED HISTORY"


class SavedMessage(Struct):
    sender: str
    recipient: str
    message: str
    time_sent: float | None = None


class Agent(Struct):
    """A power's mind after a phase. Both diaries repeat all that earlier phases held."""

    model_id: str | None = None
    goals: list[Any] | str | None = None
    """As the model wrote them, so not always texts."""
    relationships: dict[str, str] | None = None
    full_private_diary: list[str] | None = None
    private_diary: list[str] | None = None


class Config(Struct):
    max_year: int | None = None
    num_negotiation_rounds: int | None = None


class MessageExtras(Struct):
    round: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    promises: list[Promise] = []


class PhaseExtras(Struct, omit_defaults=True):
    """What the format has no place for. `messages` runs beside the phase's own list."""

    messages: list[MessageExtras] = []
    waived: dict[str, Annotated[int, Meta(ge=0, le=4)]] = {}
    votes: list[str] = []
    unplayed: dict[str, list[str]] = {}


class GameExtras(Struct):
    years: Annotated[int, Meta(ge=1, le=MOST_YEARS)]
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
    draws: bool
    ending: Ending | None = None


class SavedPhase(Struct):
    name: str
    state: dict[str, Any]
    orders: dict[str, list[str] | None] | None = None
    results: dict[str, Any] | None = None
    messages: list[SavedMessage] | None = None
    state_agents: dict[str, Agent] | None = None
    agent_relationships: dict[str, dict[str, str]] | None = None
    config: Config | None = None
    longgame: PhaseExtras | None = None


class SavedGame(Struct):
    phases: Annotated[list[SavedPhase], Meta(min_length=1, max_length=5 * MOST_YEARS + 1)]
    map: str = "standard"
    final_agent_states: dict[str, Agent] | None = None
    longgame: GameExtras | None = None
