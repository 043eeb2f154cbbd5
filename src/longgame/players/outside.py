"""A seat whose decisions come from a program outside the process, one call at a time and whenever it likes."""

import asyncio
import time
import tomllib
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files

from longgame.core.errors import BadInput, Paused, Unreadable, unknown
from longgame.core.text import slug
from longgame.core.tools import Declaration, declare, read_call
from longgame.players.outside_tools import SEAT_TOOLS, WAIT_SECONDS, Answer, Status, WaitForTurn
from longgame.players.seat import Player, Seat
from longgame.record.entries import Briefed, Called, Prompt

SAY: dict[str, str] = tomllib.loads(files(__package__).joinpath("outside.toml").read_text(encoding="utf-8"))

SETTLE_SECONDS = 0.1
"""How long a new brief is held back, so that calls sent together with the last move arrive before it leaves."""

GRACE_SECONDS = 1.0
"""How long a call that comes early waits for bots to move, before it is refused as out of turn."""

LINGER_SECONDS = 30.0
"""How long a match that has stopped waits for the program to call and hear of it."""

_NAPS = 10


async def _settle() -> None:
    """Several naps, since a single one could pass while a bot holds the loop and nothing is being read."""
    for _ in range(_NAPS):
        await asyncio.sleep(SETTLE_SECONDS / _NAPS)


class OutsidePlayer(Player):
    """It knows no transport: a server passes each call to `answer`, on the match's event loop.

    A move names no decision, so it counts for the open one only if that one's brief had left before the move arrived.
    """

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.tools = [*(declare(tool) for tool in SEAT_TOOLS), *seat.tools]
        self._by_name = {tool.name: tool for tool in self.tools}
        if len(self._by_name) < len(self.tools):
            raise BadInput(f"A hosted game may not name a tool {' or '.join(tool.name for tool in SEAT_TOOLS)}.")
        self.instructions = SAY["instructions"].format(role=seat.role, rules=seat.instructions())

        self._decision: asyncio.Future[None] | None = None
        self._changed = asyncio.Event()
        self._farewell: Answer | None = None
        self._owed_farewell = False
        self._needs_full_brief = True
        # The last process may have died with a brief unsent. One that came in a refusal was a second try already,
        # and trusting it lets a client play that starts a new process for every call.
        briefs = [entry for entry in seat.memory.thread if isinstance(entry, Briefed)]
        self._brief_arrived = bool(briefs and briefs[-1].recap)
        self._brief_left_at = float("-inf")
        self._blocked: Called | None = None
        self._block_left_at = float("-inf")
        self._results_left_at: list[float] = []
        """For each call of the open decision that the game took."""
        self._doubts = 0
        """Counts the signs that the program has stopped listening to its earlier calls."""

    # What the match asks

    async def decide(self) -> None:
        self._decision = asyncio.get_running_loop().create_future()
        self._stir()
        await self._decision

    async def finish(self) -> None:
        self.say_farewell()
        if not await self._until(lambda: not self._owed_farewell, GRACE_SECONDS):
            self.seat.notice(f"Waiting up to {LINGER_SECONDS:g} s for {self.seat.role} to hear how the match stopped.")
            await self._until(lambda: not self._owed_farewell, LINGER_SECONDS)

    async def close(self) -> None:
        self.say_farewell()

    def say_farewell(self) -> None:
        """Answer the calls that wait, and all later ones, with how the match stopped."""
        self._farewell = Answer(self.seat.farewell(), "finished" if self.seat.finished else "paused")
        self._stir()

    # What a server asks

    def greet(self, client: str) -> str:
        """A client has connected, and may remember nothing. Returns its instructions."""
        self._needs_full_brief = True
        return self.instructions

    def lose_reply(self) -> None:
        """The client gave up on a call, so a brief that has left may never have been read."""
        self._brief_arrived, self._needs_full_brief = False, True
        self._doubt()

    async def answer(self, name: str, arguments: object, age: float = 0.0) -> Answer:
        """Carry out a call that was decided on `age` seconds ago.

        Cancelling it loses nothing: a brief counts as handed over only as the answer leaves.
        """
        tool = self._by_name.get(slug(name))
        if tool is None:
            return Answer(unknown("tool", name, self._by_name), self._status, refused=True)
        self._owed_farewell = True
        if tool in self.seat.tools:
            return await self._play(tool, arguments, age)
        try:
            call = read_call(SEAT_TOOLS, name, arguments)
        except Unreadable as error:
            return Answer(str(error), self._status, refused=True)
        if isinstance(call, WaitForTurn):
            return await self._wait("", min(call.seconds, WAIT_SECONDS), full=call.full)
        return Answer(self.instructions, self._status)

    # Moves

    async def _play(self, tool: Declaration, arguments: object, age: float) -> Answer:
        memory = self.seat.memory
        meant_for = memory.decisions
        sent_at = time.monotonic() - age
        follows_brief = self._has_read and self._brief_left_at <= sent_at
        # Before its first decision a seat has no earlier one that the move could be meant for.
        if not (tool.read_only or follows_brief or meant_for == 0):
            self._doubt()
            return await self._refuse(tool, SAY["unread"], GRACE_SECONDS)
        if not await self._await_turn(GRACE_SECONDS):
            return await self._refuse(tool, "", 0)
        if not tool.read_only and memory.decisions != meant_for:
            return await self._refuse(tool, SAY["unread"], 0)

        # Sent before the refusal could be read, a gate call would only use up the warden's patience.
        if self._blocked and self._blocked.tool == tool.name and sent_at < self._block_left_at:
            return Answer(self._blocked.result, self._status, refused=True)

        left_at = self._results_left_at
        read = next((index for index, moment in enumerate(left_at) if moment > sent_at), len(left_at))
        called = self._carry_out(tool, arguments, unread=len(left_at) - read)
        if called is None:
            return await self._refuse(tool, "", GRACE_SECONDS)
        if called.closes:
            self._results_left_at = []
            return await self._wait(called.result, WAIT_SECONDS)
        if called.applied:
            await self._let_result_leave(called)
        if called.warden == "blocked":
            self._blocked, self._block_left_at = called, float("inf")
            try:
                await _settle()
            finally:
                self._block_left_at = time.monotonic()
        if called.fault and not tool.read_only and not self._has_read:
            return await self._wait(called.result, 0, refused=True)
        return Answer(
            called.result, self._status, refused=bool(called.fault) or called.warden in ("blocked", "declined")
        )

    async def _let_result_leave(self, called: Called) -> None:
        """A look that a warden asks for is held back, so that a gate call sent with it arrives before it leaves."""
        left_at, index = self._results_left_at, len(self._results_left_at)
        left_at.append(float("inf"))
        try:
            if called.tool in self.seat.demanded:
                await _settle()
        finally:
            left_at[index] = time.monotonic()

    def _carry_out(self, tool: Declaration, arguments: object, unread: int) -> Called | None:
        """None if the match must stop instead."""
        assert self._decision
        try:
            self._record_prompt()
            called = self.seat.call(tool.name, arguments, unread)
        except Exception as error:
            # A full disk pauses the match and a bug ends it, as they would for any other player.
            self._decision.set_exception(error)
            return None
        if called.closes:
            self._decision.set_result(None)
        return called

    async def _refuse(self, tool: Declaration, reason: str, seconds: float) -> Answer:
        """Say why, and what became of the last decision, since the reply to it may be the one that was lost."""
        lines = [SAY["not_done"].format(tool=tool.name)]
        if reason and not self._farewell:
            closed = [entry for entry in self.seat.memory.thread if isinstance(entry, Called) and entry.closes]
            lines += [reason, *(SAY["last_decision"].format(result=last.result) for last in closed[-1:])]
        return await self._wait(" ".join(lines), seconds, refused=True)

    # Briefs

    async def _wait(self, lead: str, seconds: float, full: bool = False, refused: bool = False) -> Answer:
        """Answer with the lead and then the brief, the farewell, or word to call again."""
        doubts = self._doubts
        if await self._await_turn(seconds, lambda: self._doubts != doubts) and not self._has_read:
            await _settle()

        if self._farewell:
            self._owed_farewell = False
            self._stir()
            text = self._farewell.text
        elif self.seat.is_out:
            # It would otherwise pay to be told to wait, for as long as its rivals take to finish.
            self._owed_farewell, text = False, SAY["out"]
        elif not self._is_open:
            text = SAY["not_yet"]
        elif self._doubts != doubts:
            text = SAY["overtaken"]
        else:
            text = self._hand_over(full, lead if refused else "")
        return Answer(f"{lead}\n\n{text}".strip(), self._status, refused)

    def _hand_over(self, asked_for_full: bool, refusal: str) -> str:
        seat = self.seat
        is_newcomer = not seat.memory.thread
        if not self._has_read:
            self._brief_left_at = time.monotonic()
        try:
            self._record_prompt()
            # Whoever needs the same brief twice has lost the first, and perhaps what came before it.
            full = (
                asked_for_full or self._needs_full_brief or seat.memory.briefed or seat.memory.chapter != seat.chapter
            )
            text = seat.brief(full).text
            seat.write(Briefed(seat.role, text, full, seat.chapter, refusal))
        except Paused as pause:
            seat.stop(str(pause))
            return SAY["overtaken"]
        self._brief_arrived, self._needs_full_brief = True, False
        return f"{SAY['first_brief']}\n\n{text}" if is_newcomer else text

    def _record_prompt(self) -> None:
        prompt = Prompt(self.seat.role, self.instructions, self.tools)
        if not self.seat.memory.has_prompt(prompt):
            self.seat.write(prompt)

    # Where the seat stands

    @property
    def _is_open(self) -> bool:
        return self._decision is not None and not self._decision.done()

    @property
    def _has_read(self) -> bool:
        return self.seat.memory.briefed and self._brief_arrived

    @property
    def _status(self) -> Status:
        if self._farewell:
            return self._farewell.status
        return "your_turn" if self._is_open else "finished" if self.seat.is_out else "waiting"

    def _doubt(self) -> None:
        """No call that is already waiting may carry the brief, for its answer may go unread."""
        self._doubts += 1
        self._stir()

    async def _await_turn(self, seconds: float, give_up: Callable[[], bool] = bool) -> bool:
        await self._until(lambda: self._is_open or self._farewell is not None or self.seat.is_out or give_up(), seconds)
        return self._is_open

    async def _until(self, ready: Callable[[], bool], seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not ready():
                    await self._changed.wait()
        return ready()

    def _stir(self) -> None:
        self._changed.set()
        self._changed.clear()
