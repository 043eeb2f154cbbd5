"""Which of a game's tools make up the diary, so that a seat can be made to play without one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from longgame.core.game import Brief
from longgame.core.tools import Declaration, Tool

NO_DIARY = "# No diary\nYour seat keeps no diary, whatever is said of one here or in a brief."

_T = TypeVar("_T")


@dataclass(frozen=True)
class DiaryTools:
    """`blanks` has, by tool, each parameter that writes the diary and the value that writes nothing."""

    blanks: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    readers: Sequence[str] = ()
    """The tools that do nothing but read it."""

    def strip_tools(self, tools: Iterable[Declaration]) -> list[Declaration]:
        return [self._strip_tool(tool) for tool in tools if tool.name not in self.readers]

    def _strip_tool(self, tool: Declaration) -> Declaration:
        if not (blanks := self.blanks.get(tool.name)):
            return tool
        kept = {name: schema for name, schema in tool.parameters["properties"].items() if name not in blanks}
        description = f"{tool.description} (Your seat keeps no diary, so leave that out.)"
        return msgspec.structs.replace(tool, description=description, parameters=tool.parameters | {"properties": kept})

    def strip_brief(self, brief: Brief) -> Brief:
        blanks = self.blanks.get(brief.tool, {})

        def kept(by_path: Mapping[str, _T]) -> dict[str, _T]:
            return {path: value for path, value in by_path.items() if path.partition(".")[0] not in blanks}

        return msgspec.structs.replace(brief, choices=kept(brief.choices), lengths=kept(brief.lengths))

    def strip_call(self, call: Tool) -> Tool:
        return msgspec.structs.replace(call, **self.blanks.get(call.name, {}))
