"""Fills in what the harness says to a model."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

from longgame.core.describe import describe_tool
from longgame.core.tools import Declaration
from longgame.record.entries import Called, Fault, Replies

_TEXT = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))

NOT_RUN: str = _TEXT["notes"]["not_run"]


def _fill(section: str, name: str, **values: str) -> str:
    template: str = _TEXT[section][name]
    return template.format(**values)


def how_to_reply(replies: Replies, tools: Sequence[Declaration]) -> str:
    return _fill("how_to_reply", replies, tools="\n".join(map(describe_tool, tools)))


def feedback(fault: Fault, reason: str, replies: Replies, tool: str) -> str:
    return f"{_fill('faults', fault, reason=reason)} {_fill('ask_again', replies, tool=tool)}"


def result_of(call: Called) -> str:
    if call.fallback:
        return _fill("notes", "fallback", result=call.result)
    if call.fault and not call.applied:
        return _fill("faults", call.fault, reason=call.result)
    return call.result


def recap(exchange: str) -> str:
    return _fill("notes", "recap", exchange=exchange)
