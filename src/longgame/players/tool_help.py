"""The tools in words, for someone who reads a terminal."""

from collections.abc import Sequence

from longgame.core.describe import describe_tool
from longgame.core.errors import Unreadable, unknown
from longgame.core.text import slug
from longgame.core.tools import Declaration

_MOST_IN_FULL = 10


def explain_tools(tools: Sequence[Declaration], asked: Sequence[str] = ()) -> str:
    """Those asked about in full, or all of them: in full if they are few, else a line each. Raises `Unreadable`."""
    by_name = {tool.name: tool for tool in tools}
    for name in asked:
        if slug(name) not in by_name:
            raise Unreadable(unknown("tool", name, by_name))
    if asked or len(tools) <= _MOST_IN_FULL:
        return "\n".join(describe_tool(by_name[slug(name)]) for name in asked or by_name)
    return "\n".join(
        f"{tool.name}({', '.join(tool.parameters.get('properties', ()))}): {tool.description.partition('. ')[0]}"
        for tool in tools
    )
