"""Asks the players for decisions until the game ends or the match must pause."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from longgame.core.errors import Paused
from longgame.core.external import ExternalGame
from longgame.match.table import Table
from longgame.players.seat import Player
from longgame.record.base import Entry

if TYPE_CHECKING:
    from longgame.match.press.commentator import Commentator

GRACE_SECONDS = 10.0
"""How long an interrupted match waits for replies that are already being paid for."""

OpenRecord = Callable[[], list[Entry]]
"""Gives the table its writer, and returns the opening entries that watchers have yet to see."""


class Runner:
    def __init__(self, table: Table, players: Mapping[str, Player], commentator: "Commentator | None" = None) -> None:
        self.table = table
        self._players = players
        self._commentator = commentator
        self._interrupted = asyncio.Event()
        self._abandoned = False
        self._halt = threading.Event()
        """Ends the waits of an external game, which are in another thread."""

    def interrupt(self) -> None:
        """Pause once the replies in flight are recorded. A second call does not wait for them."""
        if self._interrupted.is_set():
            self._abandon()
        self._interrupted.set()
        self._halt.set()
        self.table.stop("Interrupted.")
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._abandon)

    def _abandon(self) -> None:
        self._abandoned = True
        self.table.stirred.set()

    async def run(self, open_record: OpenRecord) -> None:
        """Check the players, have the record opened, and play. A player that cannot play leaves no record behind."""
        table, players = self.table, self._players
        company: list[Player | Commentator] = [*players.values(), *filter(None, [self._commentator])]
        try:
            await self._unless_interrupted(member.prepare() for member in company)
            await self._connect()
            if self._interrupted.is_set():
                return
            opening = open_record()
            workload = table.game.workload()
            estimates = {role: player.estimate(workload) for role, player in players.items()}
            table.watcher.begin(table.match, table.game, {r: e for r, e in estimates.items() if e is not None})
            table.announce(opening)
            for player in players.values():
                await player.begin()
            await self._play()
            await self._unless_interrupted(player.finish() for player in players.values())
        finally:
            if isinstance(table.game, ExternalGame):
                table.game.close()
            await asyncio.gather(*(member.close() for member in company))

    async def _connect(self) -> None:
        game, loop = self.table.game, asyncio.get_running_loop()

        def notice(text: str) -> None:
            loop.call_soon_threadsafe(self.table.watcher.notice, text)

        if isinstance(game, ExternalGame) and not self._halt.is_set():
            try:
                await asyncio.to_thread(game.connect, notice, self._halt)
            except Paused:
                if not self._halt.is_set():
                    raise

    async def _run_on(self, game: ExternalGame[Any, Any]) -> None:
        """No seat's decision is open meanwhile, so an outside player is told to wait and its call does not time out."""
        table, turn = self.table, self.table.match.turns
        try:
            try:
                await asyncio.to_thread(game.run_on)
            finally:
                if entries := table.referee.consequences(turn):
                    table.record(entries)
        except Paused as pause:
            table.stop(str(pause))

    async def _unless_interrupted(self, work: Iterable[Awaitable[None]]) -> None:
        tasks = [asyncio.ensure_future(item) for item in work]
        together: asyncio.Future[Any] = asyncio.gather(*tasks)
        interrupted = asyncio.ensure_future(self._interrupted.wait())
        await asyncio.wait([together, interrupted], return_when=asyncio.FIRST_COMPLETED)
        try:
            if together.done():
                together.result()
        finally:
            await _cancel([together, interrupted, *tasks])

    async def _play(self) -> None:
        table = self.table
        deciding: dict[str, asyncio.Task[None]] = {}
        try:
            while not table.stopping and (pending := table.game.pending()):
                if isinstance(table.game, ExternalGame) and table.game.is_busy and not deciding:
                    await self._run_on(table.game)
                    continue
                for role in pending:
                    if role not in deciding:
                        deciding[role] = asyncio.create_task(self._decide(role))
                await self._next_stir()
                for role in [role for role, task in deciding.items() if task.done()]:
                    deciding.pop(role).result()
            if table.in_flight:
                limit = f", or in {GRACE_SECONDS:g} s. Ctrl-C again gives it up" * self._interrupted.is_set()
                table.watcher.notice(f"Pausing once the reply for {', '.join(sorted(table.in_flight))} is in{limit}.")
            while table.in_flight and not self._abandoned:
                await self._next_stir()
        finally:
            await _cancel(deciding.values())
        if self._commentator:
            # Nothing may be written after a pause, so the commentator stops first.
            await self._unless_interrupted([self._commentator.finish()])
            await self._commentator.close()
        if table.match.status != "finished":
            table.pause(table.stopping or "Stopped.")

    async def _decide(self, role: str) -> None:
        memory = self.table.seats[role].memory
        closed_before = memory.decisions
        try:
            await self._players[role].decide()
            if memory.decisions == closed_before and role in self.table.game.pending():
                # Asked again, it would do the same for ever, and might pay for it each time.
                name = type(self._players[role]).__name__
                raise Paused(f"The player of {role} has a bug: {name}.decide returned with its decision still open.")
        except Paused as pause:
            self.table.stop(str(pause))
        finally:
            self.table.in_flight.discard(role)
            self.table.stirred.set()

    async def _next_stir(self) -> None:
        await self.table.stirred.wait()
        self.table.stirred.clear()


async def _cancel(futures: Iterable[asyncio.Future[Any]]) -> None:
    futures = list(futures)
    for future in futures:
        future.cancel()
    await asyncio.gather(*futures, return_exceptions=True)
