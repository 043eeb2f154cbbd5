"""Puts a record's entries into words for a terminal."""

from typing import NamedTuple

import msgspec

from longgame.core.events import EVERYONE
from longgame.core.text import clip, printable, quote, series
from longgame.record.base import Entry
from longgame.record.commentary import Headline
from longgame.record.entries import (
    Briefed,
    Called,
    Exited,
    Fork,
    Frame,
    Happened,
    Launched,
    Pause,
    Prompt,
    Rejected,
    Resume,
)
from longgame.record.requests import Answered, Failed
from longgame.record.warding import Committed, Disposed, Verdict


class Line(NamedTuple):
    """`style` is a Rich style. The text is plain, and safe to print."""

    text: str
    style: str = ""


def story_line(entry: Entry) -> Line | None:
    """The entry as part of the game's story, or None if it is machinery."""
    match entry:
        case Happened() if entry.text and entry.audience == EVERYONE:
            return _line(entry.text, "")
        case Happened() if entry.text:
            return _line(entry.text, "cyan", "  · ")
        case Called(fallback=True):
            return _line(f"{entry.role} gave no usable decision, so a fallback is played.", "yellow", "  ! ")
        case Called(fault=str(fault), closes=False):
            return _line(f"{entry.role}, {fault} call: {clip(entry.result, 300)}", "yellow", "  ! ")
        case Rejected():
            return _line(f"{entry.role}: {entry.fault.replace('_', '-')} reply.", "yellow", "  ! ")
        case Verdict(outcome="blocked" | "reminded" | "stopped"):
            return _verdict_line(entry)
        case Committed():
            return _line(f"{entry.role} commits ({entry.id}), by turn {entry.due}: {quote(entry.text)}", "cyan", "  · ")
        case Disposed():
            reason = f": {quote(entry.reason)}" if entry.reason else "."
            return _line(f"{entry.role} closes commitment {entry.id} as {entry.outcome}{reason}", "cyan", "  · ")
        case Headline():
            return _line(entry.text, "bold", "  » ")
        case Fork():
            return _line(f"Forked here from {entry.parent}.", "magenta", "--- ")
    return None


def detailed_line(entry: Entry) -> Line | None:
    """The same, with all that passed between the harness and the players."""
    match entry:
        case Prompt():
            return _line(entry.text, "dim", f"{entry.role} is instructed:\n")
        case Briefed():
            return _line(f"{entry.recap}\n{entry.text}".strip(), "dim", f"{entry.role} is briefed:\n")
        case Answered():
            said = [f"(thinking) {entry.thinking}" * bool(entry.thinking), entry.text]
            said += [f"{call.name}({call.arguments})" for call in entry.calls]
            return _line("\n".join(filter(None, said)), "green", f"{entry.role} replies:\n")
        case Called():
            arguments = msgspec.json.encode(entry.arguments).decode()
            mark = " (fallback)" if entry.fallback else f" ({entry.fault})" if entry.fault else ""
            return _line(f"{entry.tool} {arguments}\n-> {entry.result}", "blue", f"{entry.role} calls{mark}:\n")
        case Rejected():
            return _line(entry.feedback, "yellow", f"{entry.role} is told:\n")
        case Failed():
            return _line(f"A request for {entry.role} failed: {entry.cause}", "yellow", "  ! ")
        case Launched():
            return _line(f"Take {entry.take} of {entry.role} begins.", "magenta", "--- ")
        case Exited():
            how = "was stopped as silent" if entry.status is None else f"left with status {entry.status}"
            return _line(f"Take {entry.take} of {entry.role} {how}.", "magenta", "--- ")
        case Verdict() if entry.overdue:
            return _verdict_line(entry)
        case Pause():
            return _line(f"Paused: {entry.reason}", "magenta", "--- ")
        case Resume():
            return Line("--- Resumed.", "magenta")
        case Frame():
            return _line(f"Turn {entry.turn}: {entry.name}", "magenta", "--- ")
    return story_line(entry)


def _verdict_line(verdict: Verdict) -> Line:
    overdue = series(item.name for item in verdict.overdue)
    outcome = "warden stop" if verdict.outcome == "stopped" else f"{verdict.outcome} by the warden"
    return _line(f"{verdict.role}, {verdict.tool}: {outcome}. Overdue: {overdue}.", "yellow", "  ! ")


def _line(text: str, style: str, lead: str = "") -> Line:
    """Later lines are indented under the lead, so that no player's text can pass for an entry of its own."""
    return Line(printable(lead + text).replace("\n", "\n    " if lead else "\n"), style)
