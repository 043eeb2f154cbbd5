"""One match at a worker: it asks the coordinator before each request, and reports as it goes."""

import asyncio
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from longgame.core.errors import LongGameError, Paused
from longgame.core.external import ExternalGame
from longgame.match.history import History, read_history
from longgame.match.referee import open_game, rulebook_of
from longgame.match.runner import Runner
from longgame.match.sitting import Sitting
from longgame.match.summary import Match
from longgame.match.table import Table
from longgame.match.watcher import Watcher
from longgame.models.faults import Fault, Kind
from longgame.models.gate import Admission, Gate
from longgame.record.entries import Resume, restated
from longgame.record.reading import RECORD
from longgame.record.writing import RecordWriter
from longgame.study.running.messages import Ask, Beat, Done, Keep, Notice, Play, Stopped
from longgame.study.running.mirror import Original

if TYPE_CHECKING:
    from longgame.study.running.worker import Worker

_T = TypeVar("_T")

_TOO_MANY = (429, 503, 529)


class StudyGate(Gate):
    """`surveys` is shared by all that one worker plays, so that it asks a server about a model once."""

    # Players change seats, so a seat's key would go to each one's server in turn.
    keys_by_role = False

    def __init__(self, surveys: dict[object, asyncio.Future[Any]]) -> None:
        self._surveys = surveys

    async def survey(self, key: object, ask: Callable[[], Awaitable[_T]]) -> _T:
        surveys = self._surveys
        if key not in surveys or (surveys[key].done() and (surveys[key].cancelled() or surveys[key].exception())):
            surveys[key] = asyncio.ensure_future(ask())
        answer: _T = await asyncio.shield(surveys[key])
        return answer


class Job(StudyGate, Watcher):
    def __init__(self, order: Play, worker: "Worker") -> None:
        super().__init__(worker.surveys)
        self._order = order
        self._worker = worker
        self._table: Table | None = None
        self._runner: Runner | None = None
        self._original: Original | None = None
        self.interrupted = False

    async def play(self) -> Stopped:
        """Whatever goes wrong is this match's failure alone."""
        order = self._order
        with ExitStack() as stack:
            try:
                folder = Path(order.folder or stack.enter_context(TemporaryDirectory(prefix="longgame-")))
                match = await self._play_in(folder)
                reason = match.reason if match.outcome else "Interrupted."
                stopped = Stopped(order.match, match.status, reason, match.budget.spent)
                stopped.at_cap = match.budget.cap if match.budget.ran_out and match.status == "paused" else None
            except Paused as pause:
                stopped = Stopped(order.match, "paused", str(pause))
            except (LongGameError, OSError) as error:
                stopped = Stopped(order.match, "failed", str(error))
            except Exception as bug:
                where = traceback.extract_tb(bug.__traceback__)[-1]
                reason = f"A bug: {bug!r:.300} in {Path(where.filename).name}, line {where.lineno}."
                stopped = Stopped(order.match, "failed", reason)
            self._send_growth()
        return stopped

    async def _play_in(self, folder: Path) -> Match:
        order = self._order
        if order.record:
            (folder / RECORD).write_bytes(order.record)
        with ExitStack() as stack:
            if (folder / RECORD).exists():
                writer = stack.enter_context(closing(RecordWriter(folder)))
                history = read_history(folder)
                if history.match.status == "finished":
                    return history.match
                sitting = Sitting.resumed(writer, history, restated(order.start, Resume), self)
            else:
                rulebook, history = rulebook_of(order.start), History.blank(Match(folder, order.start))
                game = open_game(rulebook, order.start.settings, order.start.seed)
                if isinstance(game, ExternalGame):
                    game.given_start = order.starting_point
                sitting = Sitting.first(Table(rulebook, game, history, self))
            self._table = sitting.table
            self._runner, open_record = stack.enter_context(sitting.seated(order.typed, gate=self))
            if not order.folder:
                self._original = Original(order.match, folder, history.end.offset)
            if not self.interrupted:
                await self._runner.run(open_record)
        return sitting.table.match

    def interrupt(self, seconds: float) -> None:
        """Pause once the replies in flight are recorded, or after so long without them."""
        self.interrupted = True
        if self._table and self._table.in_flight:
            self._table.stop("Interrupted.")
            asyncio.get_running_loop().call_later(seconds, self._abandon)
        else:
            self._abandon()

    def _abandon(self) -> None:
        if self._runner:
            self._runner.interrupt()
            self._runner.interrupt()  # As a second Ctrl-C, which waits for no reply.

    def beat(self) -> Beat:
        self._send_growth()
        if not self._table:
            return Beat(0, 0, 0)
        usage = self._table.match.usage
        return Beat(self._table.game.turn, self._table.game.progress, usage.decisions + usage.replies)

    def _send_growth(self) -> None:
        for grew in self._original.growth() if self._original else ():
            self._worker.send(grew)

    # As the match's watcher

    def notice(self, text: str) -> None:
        self._worker.send(Notice(self._order.match, text))

    # As the gate of its requests

    @asynccontextmanager
    async def admit(self, admission: Admission) -> AsyncIterator[None]:
        assert self._table
        name, answered, wait = self._order.match, False, None
        ticket, answer = self._worker.ticket()
        self._worker.send(Ask(name, ticket, admission.address.server, admission.reserved, admission.tokens))
        try:
            if refusal := await answer:
                raise Paused(refusal)
            yield
            answered = True
        except Fault as fault:
            if fault.kind is Kind.PASSING and fault.exchange.error_status in _TOO_MANY:
                wait = fault.retry_after
            raise
        finally:
            self._send_growth()
            spent, progress = self._table.match.budget.spent, self._table.game.progress
            self._worker.send(Done(name, ticket, spent, progress, admission.tokens, answered, wait))

    async def recorded(self) -> None:
        if self._original:
            self._send_growth()
            ticket, answer = self._worker.ticket()
            self._worker.send(Keep(self._order.match, ticket))
            if refusal := await answer:
                raise Paused(refusal)
