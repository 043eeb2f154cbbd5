"""The player `cmd:COMMAND`: an agent program at a hosted seat. Each start of the program is a take."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from longgame.core.errors import Paused
from longgame.core.text import counted
from longgame.match.hosting.http import Host, HostedPlayer
from longgame.players.command import LOGS, find_program, words_of
from longgame.players.outside_tools import Answer
from longgame.players.program import Program
from longgame.players.seat import Seat
from longgame.record.entries import Exited, Launched, SeatOptions

TAKES = 10
SILENCE_SECONDS = 900.0
FALSE_STARTS = 3
"""Takes in a row that make no call, after which the program counts as broken."""

_LAST_WORDS_SECONDS = 10.0


class CommandPlayer(HostedPlayer):
    """The program is started when its seat must decide and it is not running."""

    def __init__(self, seat: Seat, player: str, options: SeatOptions, match: Path) -> None:
        super().__init__(seat, Host(), lambda role, address: None)
        self._words = words_of(player)
        self._match = match
        self._takes_left = self._takes = options.takes or TAKES
        self._silence = options.timeout or SILENCE_SECONDS
        self._program: Program | None = None
        self._config: TemporaryDirectory[str] | None = None
        self._heard_at = 0.0
        self._calls = 0
        self._false_starts = 0
        self._last_take = ""

    async def prepare(self) -> None:
        self._words[0] = find_program(self._words[0])
        await super().prepare()

    async def answer(self, name: str, arguments: object, age: float = 0.0) -> Answer:
        self._heard_at = time.monotonic()
        self._calls += 1
        return await super().answer(name, arguments, age)

    async def decide(self) -> None:
        self._heard_at = time.monotonic()
        deciding = asyncio.ensure_future(super().decide())
        deciding.add_done_callback(lambda _: self._stir())
        try:
            while not deciding.done():
                program = self._program or await self._launch()
                patience = self._heard_at + self._silence - time.monotonic()
                if program.has_exited or patience <= 0:
                    await self._end_take(program)
                else:
                    await self._until(lambda: deciding.done() or self._has_left(), patience)
            deciding.result()
        finally:
            deciding.cancel()

    async def finish(self) -> None:
        self.say_farewell()
        await self._until(self._has_left, _LAST_WORDS_SECONDS)

    async def close(self) -> None:
        self.say_farewell()
        if self._program:
            await self._program.stop()
        if self._config:
            self._config.cleanup()
        await super().close()

    def _has_left(self) -> bool:
        return self._program is None or self._program.has_exited

    async def _launch(self) -> Program:
        role = self.seat.role
        if self._false_starts >= FALSE_STARTS:
            raise Paused(f"The program of {role} made no call in {FALSE_STARTS} takes in a row. {self._last_take}")
        if not self._takes_left:
            takes = counted(self._takes, "take")
            raise Paused(f"The program of {role} has had its {takes}; a resume allows as many again. {self._last_take}")
        self._takes_left -= 1
        take = self.seat.memory.takes + 1
        self.seat.write(Launched(role, take))
        self._heard_at = self._launched_at = time.monotonic()
        self._calls = 0
        variables = {"LONGGAME_SEAT_URL": self.address, "LONGGAME_ROLE": role, "LONGGAME_TAKE": str(take)}
        try:
            program = Program(self._match / self._log_name(take), self.address.rpartition("/")[2], self._stir)
            await program.start(self._filled_in(), variables)
        except OSError as error:
            raise Paused(f"The program of {role} cannot be started: {error.strerror}.") from None
        self._program = program
        return program

    def _filled_in(self) -> list[str]:
        values = {"{url}": self.address, "{python}": sys.executable}
        if any("{config}" in word for word in self._words):
            self._config = self._config or TemporaryDirectory(prefix="longgame-")
            config = Path(self._config.name, "mcp.json")
            servers = {"longgame": {"type": "http", "url": self.address}}
            config.write_text(json.dumps({"mcpServers": servers}), encoding="utf-8")
            values["{config}"] = str(config)
        words = self._words
        for mark, value in values.items():
            words = [word.replace(mark, value) for word in words]
        return words

    async def _end_take(self, program: Program) -> None:
        role, take, silent = self.seat.role, self.seat.memory.takes, not program.has_exited
        await program.stop()
        self._program = None
        self.lose_reply()
        self._false_starts = 0 if self._calls else self._false_starts + 1
        how = f"was stopped after {self._silence:g} s with no call" if silent else f"left with status {program.status}"
        said = f" Its last line: {program.last_words}" if program.last_words else ""
        self._last_take = f"Take {take} {how}, and its output is in {self._log_name(take)}.{said}"
        if not self.seat.finished:
            seconds = round(time.monotonic() - self._launched_at, 3)
            with suppress(Paused):  # The next take meets the same disk, and says so.
                self.seat.write(Exited(role, take, None if silent else program.status, self._calls, seconds))
            self.seat.notice(f"Take {take} of {role} {how}.")

    def _log_name(self, take: int) -> str:
        return f"{LOGS}/{self.seat.role}-{take}.log"
