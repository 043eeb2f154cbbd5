"""Asks a person for each decision. No move is ever made for them."""

import re

from rich.console import Console
from rich.text import Text

from longgame.core.errors import Paused, Unreadable
from longgame.core.game import Brief
from longgame.core.text import printable, quote
from longgame.core.tools import Declaration
from longgame.players.seat import Player, Seat
from longgame.players.terminal.hints import how_to_type, prompt_for, vocabulary
from longgame.players.terminal.keyboard import Keyboard
from longgame.players.terminal.shorthand import DONE, Arguments, Command, combine, read_shorthand
from longgame.players.tool_help import explain_tools
from longgame.record.entries import Briefed, Prompt

_COMMANDS = "Also: rules, brief (the whole position again), help [TOOL], draft, undo [LINE], quit (to resume later)."
_OWN = re.compile(r"(rules|brief|draft|quit|exit)|(help|\?)(?: +(\w+))?|(undo)(?: +([0-9]{1,4}))?")


class TerminalPlayer(Player):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._keyboard = Keyboard()
        self._explained: set[str] = set()
        """The closing tools whose shorthand has been shown."""
        self._draft: list[Arguments] = []
        """The parts of the closing call that have been typed so far."""

    async def decide(self) -> None:
        seat = self.seat
        decision = seat.memory.decisions
        self._draft = []
        brief = self._show_brief(full=not self._explained)
        tool = next(tool for tool in seat.tools if tool.name == brief.tool)
        if tool.name not in self._explained:
            self._explained.add(tool.name)
            self._say(f"\n{how_to_type(tool)}\n{_COMMANDS}", "dim")
        self._keyboard.words = {*vocabulary(seat.tools, brief), "rules", "brief", "help", "draft", "undo", "quit", DONE}

        while seat.memory.decisions == decision:
            try:
                if line := await self._ask(prompt_for(seat.role, tool, brief)):
                    self._obey(line, tool, brief)
            except Unreadable as error:
                self._say(f"{error} (`help` shows what to type.)", "yellow")

    async def finish(self) -> None:
        if self.seat.finished:
            self._console.rule(style="dim")
            self._say(self.seat.farewell())

    async def close(self) -> None:
        self._keyboard.close()

    async def _ask(self, prompt: str) -> str:
        line = await self._keyboard.ask(prompt)
        if line is None:
            raise Paused(f"The input of {self.seat.role} ended.")
        if not self._keyboard.echoes:
            self._say(line.strip())
        return printable(line).strip()

    def _obey(self, line: str, tool: Declaration, brief: Brief) -> None:
        own = _OWN.fullmatch(line.lower())
        match list(filter(None, own.groups())) if own else None:
            case None:
                self._carry_out(read_shorthand(line, self.seat.tools, brief), tool)
            case ["quit" | "exit"]:
                raise Paused(f"{self.seat.role} left the table.")
            case ["rules"]:
                self._say(self.seat.instructions())
            case ["brief"]:
                self._show_brief(full=True)
            case ["help" | "?"]:
                self._say(explain_tools([other for other in self.seat.tools if other is tool or not other.closing]))
                self._say(f"\n{how_to_type(tool)}\n{_COMMANDS}")
            case ["help" | "?", name]:
                self._say(explain_tools(self.seat.tools, [name]))
            case ["undo", *number]:
                self._undo(int(number[0]) if number else len(self._draft))
            case _:
                self._show_draft()

    def _carry_out(self, command: Command, closing: Declaration) -> None:
        if not command.ready:
            self._draft.append(command.arguments)
            self._say(f"  {len(self._draft)}. {_in_words(command.arguments)} (not sent yet)", "dim")
            return
        draft = self._draft if command.tool is closing else []
        called = self.seat.call(command.tool.name, combine(command.tool, [*draft, command.arguments]))
        self._say(called.result, "yellow" if called.fault else "green")
        if called.applied:
            draft.clear()
        elif draft:
            self._say("Nothing was sent. Your draft is kept, and `undo LINE` drops a line of it:", "dim")
            self._show_draft()

    def _undo(self, number: int) -> None:
        if not 1 <= number <= len(self._draft):
            raise Unreadable("Your draft has no such line. A move that has been made cannot be undone.")
        del self._draft[number - 1]
        self._show_draft()

    def _show_draft(self) -> None:
        lines = [f"  {number}. {_in_words(part)}" for number, part in enumerate(self._draft, 1)]
        self._say("\n".join(lines) or "Your draft is empty.", "dim")

    def _show_brief(self, full: bool) -> Brief:
        seat = self.seat
        if seat.memory.prompt is None:
            seat.write(Prompt(seat.role, seat.instructions(), list(seat.tools)))
        brief = seat.brief(full)
        seat.write(Briefed(seat.role, brief.text, full, seat.chapter))
        self._console.line()
        self._console.rule(Text(f"Your turn, {seat.role}", "bold"), align="left", style="dim")
        self._say(brief.text)
        return brief

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(Text(printable(text), style))


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_in_words(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return "; ".join(map(_in_words, value))
    return quote(value) if isinstance(value, str) and " " in value else str(value)
