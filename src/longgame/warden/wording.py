"""Fills in what the warden says to an agent."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from longgame.core.text import quote
from longgame.record.warding import Committed, Overdue, Verdict

SAY: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def say(name: str, /, **values: object) -> str:
    template: str = SAY[name]
    return template.format(**values)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines) or "- none"


def call_of(tools: Iterable[str], arguments: Mapping[str, Any] | None = None) -> str:
    given = f" with {msgspec.json.encode(arguments).decode()}" if arguments else ""
    return " or ".join(f"`{tool}`" for tool in tools) + given


def commitment_line(commitment: Committed) -> str:
    return f"commitment {commitment.id}, {quote(commitment.text)}, due in turn {commitment.due}"


def refusal(verdict: Verdict) -> str:
    return say("blocked", tool=verdict.tool, turn=verdict.turn, overdue=_listed(verdict.overdue))


def reminder(turn: int, overdue: Iterable[Overdue]) -> str:
    return say("reminder", turn=turn, overdue=_listed(overdue))


def without_reminder(text: str) -> str:
    """A brief less the reminder that heads it, which quotes notices and is not one."""
    return text.partition("\n\n")[2] if text.startswith(SAY["reminder"].partition("{")[0]) else text


def _listed(overdue: Iterable[Overdue]) -> str:
    return bullets(" ".join(f"{item.name}: {item.text}".split()) for item in overdue)
