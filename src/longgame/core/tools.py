"""Tools: each is declared once, and that declaration serves models, MCP clients, people and the docs."""

import inspect
from collections.abc import Iterable
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from longgame.core.errors import Unreadable, unknown
from longgame.core.schema import Schema, read_struct, schema_of
from longgame.core.text import slug


class Tool(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A subclass declares a tool: its docstring describes it and its fields are the parameters. An instance is a call.

    Describe and bound a parameter with `Annotated[..., msgspec.Meta(...)]`, and list its values with `Literal`.
    """

    name: ClassVar[str]
    read_only: ClassVar[bool] = False
    """A read-only tool looks and never changes the game."""
    closing: ClassVar[bool] = False
    """A closing tool ends a decision, and is legal only when the brief names it."""

    def arguments(self) -> dict[str, Any]:
        arguments: dict[str, Any] = msgspec.to_builtins(self)
        return arguments


class Declaration(Struct):
    """A tool as a player is shown it."""

    name: str
    description: str
    parameters: Schema
    read_only: bool = False
    closing: bool = False


def declare(tool: type[Tool]) -> Declaration:
    description = " ".join(inspect.cleandoc(tool.__doc__ or "").split())
    return Declaration(tool.name, description, schema_of(tool), tool.read_only, tool.closing)


def read_call(tools: Iterable[type[Tool]], name: str, arguments: object) -> Tool:
    """The typed call that a player's tool name and arguments stand for. Raises `Unreadable`."""
    by_name = {tool.name: tool for tool in tools}
    tool = by_name.get(slug(name))
    if tool is None:
        raise Unreadable(unknown("tool", name, by_name))
    return read_struct(tool, arguments or {})
