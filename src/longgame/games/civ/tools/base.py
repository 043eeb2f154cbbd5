"""The two kinds of tool. Each tool is one class: its declaration, and what it does."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from longgame.core.text import snake_case
from longgame.core.tools import Tool
from longgame.games.civ.api.commands import Command, Currency
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.tools.news import tell

YieldType = Literal["YIELD_GOLD", "YIELD_FAITH"]
CURRENCIES: dict[YieldType, Currency] = {"YIELD_GOLD": "gold", "YIELD_FAITH": "faith"}

Queued = Annotated[bool, Meta(description="Add it after what is planned.")]
Weapon = Annotated[str | None, Meta(description="For nuclear_strike, if you hold both kinds.")]


class CivTool(Tool):
    """Named after its class: `GetUnits` is `get_units`."""

    def __init_subclass__(cls) -> None:
        cls.name = snake_case(cls.__name__)


class Query(CivTool):
    read_only: ClassVar[bool] = True

    @abstractmethod
    def answer(self, realm: Realm) -> str: ...


class Action(CivTool):
    def command(self, realm: Realm) -> Command:
        """An action gives its one command here or, if it has several, overrides `carry_out` instead."""
        raise NotImplementedError

    def carry_out(self, realm: Realm) -> str:
        """The reply is made from what the game says happened, never from what was asked for."""
        return "\n".join(tell(realm, realm.do(self.command(realm)))) or "Nothing changed."
