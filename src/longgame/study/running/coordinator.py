"""Runs a study: hands matches to workers in order, answers their requests, and keeps the books."""

import math
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from longgame.core.errors import BadInput, Paused
from longgame.core.release import RELEASE
from longgame.core.text import counted, dollars
from longgame.record.entries import Fork, Snapshot, restated
from longgame.record.players import is_bot, is_command
from longgame.record.reading import RECORD
from longgame.record.writing import OPENING, Busy, RecordWriter
from longgame.study.design.design import Design
from longgame.study.design.stage import Billing
from longgame.study.journal import Halted, Planned, Ran, Settled
from longgame.study.progress import Playing, Progress, StudyWatcher
from longgame.study.running.agenda import Agenda
from longgame.study.running.books import Books
from longgame.study.running.crew import Crew, Hand
from longgame.study.running.hosts import Hosts
from longgame.study.running.links import Cluster, Lost, Machine
from longgame.study.running.messages import (
    REPLY_SECONDS,
    Ask,
    Beat,
    Check,
    Done,
    Go,
    Grew,
    Keep,
    News,
    Notice,
    Play,
    Pulse,
    Stop,
    Stopped,
)
from longgame.study.running.mirror import Copy, last_hash
from longgame.study.running.permits import OUT_OF_MONEY, RAN_AWAY, Permits
from longgame.study.running.purse import Purse

ATTEMPTS = 3
"""How often one run starts a match that pauses at a fault after some replies, or loses its worker with none."""

STALL_SECONDS = 300.0

_TICK_SECONDS = 0.5
_LAST_WORD_SECONDS = 30.0
_BOT_MATCHES_EACH = 2
"""For each worker: one to play, and one so that it never waits for the next."""
_WAITING_MATCHES_EACH = 32
_WORKERS_FOR_A_FEW = 4


@dataclass
class _InPlay:
    billing: Billing
    hand: Hand
    copy: Copy | None
    beat: Beat = field(default_factory=lambda: Beat(0, 0, 0))
    moved_at: float = field(default_factory=time.monotonic)
    stalled: bool = False
    was_answered: bool = False


class Coordinator:
    """All but `interrupt` happens on one thread."""

    def __init__(self, design: Design, books: Books, budget: float, cluster: Cluster, watcher: StudyWatcher) -> None:
        self._design, self._books, self._watcher = design, books, watcher
        self._study = study = books.study
        self._purse = Purse.of(study, design, budget)
        self._statuses = {name: study.status_of(billing.fixture) for name, billing in design.billings.items()}
        left = [billing for name, billing in design.billings.items() if self._statuses[name] != "finished"]
        begun = {design.billings[name].fixture.block for name, status in self._statuses.items() if status != "waiting"}
        if design.heading.match_budget is None:
            self._purse.share_out([billing.fixture for billing in left])
        self._agenda = Agenda(left, begun, self._purse)
        self._permits = Permits(self._purse, design.limits, watcher.notice)
        self._crew = Crew(cluster, _check(left, str(design.home) if cluster.shares_disk else None), watcher.notice)
        self._hosts = Hosts(study)
        self._playing: dict[str, _InPlay] = {}
        self._attempts: Counter[str] = Counter()
        self._furthest: Counter[str] = Counter()
        self._bot_matches = sum(billing.only_bots for billing in left)
        self._waiting_matches = min(design.heading.concurrency, len(left) - self._bot_matches)
        self._interrupts = self._interrupts_passed_on = 0
        self._halt = ""
        self._halted_at = self._shown_at = -math.inf

    def interrupt(self) -> None:
        """Pause once the replies in flight are recorded. A second call does not wait for them."""
        self._interrupts += 1
        self._crew.wake()

    def run(self, planned: Planned | None) -> None:
        """Raises `BadInput`, with nothing written, if no worker can seat the players."""
        with closing(self._crew):
            while self._agenda.queue and not self._crew.ready:
                self._crew.muster(self._workers_wanted)
                list(self._crew.listen(_TICK_SECONDS))
                if self._interrupts:
                    return
                if despair := self._crew.despair:
                    raise BadInput(despair)
            if planned:
                self._books.write(planned)
            if self._agenda.queue or self._purse.total != self._study.budget:
                self._books.write(Ran(RELEASE, self._purse.total, not self._crew.cluster.shares_disk))
            try:
                while self._playing or self._agenda.queue:
                    self._step()
            finally:
                for match in self._playing.values():
                    if match.copy:
                        match.copy.close()
        self._show(time.monotonic())
        if unfinished := sum(status != "finished" for status in self._statuses.values()):
            self._books.write(Halted(self._halt or f"{counted(unfinished, 'match', 'matches')} did not finish."))

    def _step(self) -> None:
        now = time.monotonic()
        self._heed_interrupts(now)
        self._crew.muster(self._workers_wanted)
        self._start_matches()
        if self._permits.is_asked and not self._interrupts:
            for name, answer in self._permits.answers(self._agenda.reach(), now):
                self._playing[name].hand.send(answer)
        if self._permits.last_block < math.inf:
            self._wind_down(f"{OUT_OF_MONEY} Run it again with a larger budget.")
        if despair := self._crew.despair or self._hosts.despair(self._crew.hands):
            self._wind_down(despair)
        if now - self._shown_at >= _TICK_SECONDS:
            self._show(now)
        if self._playing or self._agenda.queue:
            for hand, news in self._crew.listen(min(_TICK_SECONDS, max(0, self._permits.next_look - now))):
                self._hear(hand, news)

    # Stopping

    def _wind_down(self, reason: str) -> None:
        self._halt = self._halt or reason
        self._agenda.cancel()

    def _heed_interrupts(self, now: float) -> None:
        if self._interrupts_passed_on < self._interrupts:
            if not self._interrupts_passed_on:
                self._watcher.notice(
                    f"Pausing once the replies in flight are in, or in {REPLY_SECONDS / 60:g} minutes. "
                    "Ctrl-C again gives them up, though they may be billed."
                )
            self._interrupts_passed_on += 1
            self._halted_at, self._permits.next_look = now, math.inf
            self._wind_down("Interrupted.")
            for hand in self._crew.hands:
                hand.send(Stop())
        elif self._interrupts and now - self._halted_at > _LAST_WORD_SECONDS + REPLY_SECONDS * (self._interrupts == 1):
            for hand in self._crew.hands:
                hand.link.close()
                hand.link.wait(0)
                self._take_back(hand)

    # Starting

    @property
    def _workers_wanted(self) -> int:
        """A worker that talks to models takes 200 MB, so a few serve for many matches that mostly wait."""
        waiting = self._waiting_matches
        for_waiting = max(min(waiting, _WORKERS_FOR_A_FEW), math.ceil(waiting / _WAITING_MATCHES_EACH))
        wanted = self._bot_matches + (for_waiting if self._crew.cluster.shares_disk else waiting)
        if self._agenda.queue and self._agenda.queue[0].stage.game.external:
            return len(self._crew.cluster.machines)  # Any of them may have a paused match's saves.
        return min(wanted, len(self._playing) + len(self._agenda.queue)) if self._agenda.queue else 0

    def _start_matches(self) -> None:
        while self._agenda.queue and not self._crew.is_mustering and (hand := self._hand_for(self._agenda.queue[0])):
            if not (billing := self._agenda.next()):
                if not self._playing:
                    self._wind_down(self._why_no_more_blocks())
                return
            self._agenda.take()
            try:
                self._start(billing, hand)
            except (BadInput, OSError) as error:
                self._settle(billing, self._as_it_stands(billing, str(error)))

    def _why_no_more_blocks(self) -> str:
        left, need = dollars(self._purse.left), dollars(self._agenda.need_of_next())
        short = f"The {left} left of the budget might not finish another seed block, which should cost about {need}"
        if owed := self._agenda.owed:
            return f"{short}, as well as the matches that did not finish, which need about {dollars(owed)}."
        return f"{short}. Run it again with a larger budget."

    def _hand_for(self, billing: Billing) -> Hand | None:
        alike = [match.hand for match in self._playing.values() if match.billing.only_bots == billing.only_bots]
        loads = Counter(alike)
        if billing.stage.game.external:
            busy = {match.hand.machine for match in self._playing.values() if match.billing.stage.game.external}
            hand = self._hosts.hand_for(billing.fixture, self._crew.ready, busy)
        else:
            hand = min(self._crew.ready, key=loads.__getitem__, default=None)
        if billing.only_bots:
            return hand if hand and loads[hand] < _BOT_MATCHES_EACH else None
        return hand if len(alike) < self._design.heading.concurrency else None

    def _start(self, billing: Billing, hand: Hand) -> None:
        fixture, origin, purse = billing.fixture, billing.stage.origin, self._purse
        folder, own_cap = self._study.folder_of(fixture), self._design.heading.match_budget
        start = billing.start(min(purse.spent_by(fixture) + purse.left, math.inf if own_cap is None else own_cap))
        if origin and not self._study.has_begun(fixture):
            game = billing.stage.game
            opening = [restated(start, Fork, parent=origin.folder.name, turn=game.turn), Snapshot(game.snapshot())]
            with closing(RecordWriter(folder)) as writer:
                writer.branch(origin.folder, origin.history.end, opening)
        order, copy = Play(fixture.id, start, {role: cast.typed for role, cast in billing.casts.items()}), None
        if billing.stage.game.external:
            order.starting_point = billing.stage.starting_point
            self._hosts.note_start(fixture, hand.machine)
        if self._crew.cluster.shares_disk:
            order.folder = str(folder.resolve())
        else:
            order.record = (folder / RECORD).read_bytes() if self._study.has_begun(fixture) else b""
            copy = Copy(folder)
        self._attempts[fixture.id] += 1
        self._playing[fixture.id] = _InPlay(billing, hand, copy)
        hand.send(order)

    # Hearing

    def _hear(self, hand: Hand, news: News | Lost) -> None:
        now = time.monotonic()
        if isinstance(news, Lost):
            self._take_back(hand)
        elif isinstance(news, Pulse):
            for name, beat in news.matches.items():
                if (match := self._playing.get(name)) and beat != match.beat:
                    match.beat, match.moved_at, match.stalled = beat, now, False
        elif (match := self._playing.get(getattr(news, "match", ""))) and match.hand is hand:
            try:
                self._hear_of(match, news, now)
            except OSError as error:
                raise Paused(f"{self._study.path} cannot be written: {error.strerror}.") from None

    def _hear_of(self, match: _InPlay, news: News, now: float) -> None:
        fixture = match.billing.fixture
        match news:
            case Ask():
                self._permits.ask(fixture, news)
            case Done():
                match.was_answered |= news.answered
                self._purse.note(fixture, news.spent, news.progress)
                self._permits.done(news, now)
            case Grew() if match.copy:
                match.copy.add(news)
            case Keep() if match.copy:
                match.copy.keep()
                match.hand.send(Go(news.ticket))
            case Notice() if not self._interrupts:
                self._watcher.remark(fixture.id, news.text)
            case Stopped():
                self._release(match)
                self._stopped(match, news)

    def _stopped(self, match: _InPlay, news: Stopped) -> None:
        billing = match.billing
        if billing.stage.game.external and news.status == "failed" and not self._study.has_begun(billing.fixture):
            self._leave_out(match.hand.machine, billing, news.reason)
            return
        if news.spent is None:
            settled = self._as_it_stands(billing, news.reason, news.status == "paused")
        else:
            head = last_hash(self._study.folder_of(billing.fixture))
            settled = Settled(news.match, news.status, news.reason, news.spent, head)
        if news.at_cap and news.at_cap == self._design.heading.match_budget:
            settled.reason = f"Its next request could pass the match_budget of {dollars(news.at_cap)}."
        elif news.at_cap is not None:
            settled.reason = OUT_OF_MONEY
            self._permits.last_block = min(self._permits.last_block, billing.fixture.block)
        # A program has had its takes, and they are not to be given again unasked.
        has_program = any(is_command(cast.typed) for cast in billing.casts.values())
        at_limit = news.at_cap is not None or news.reason == RAN_AWAY
        may_pass = news.status == "paused" and match.was_answered and not (at_limit or has_program)
        self._settle(billing, settled, again=may_pass)

    def _leave_out(self, machine: Machine, billing: Billing, reason: str) -> None:
        """Its copy of an external game could not begin a match, so another is given that."""
        self._hosts.unfit[machine] = reason
        self._agenda.put_back(billing)
        if self._halt:
            self._agenda.cancel()
        elif not self._hosts.despair(self._crew.hands):
            self._watcher.notice(f"{machine.name} is left out. {reason}")

    def _take_back(self, hand: Hand) -> None:
        for match in [match for match in self._playing.values() if match.hand is hand]:
            self._release(match)
            name = match.billing.fixture.id
            if match.beat.calls > self._furthest[name]:
                self._furthest[name], self._attempts[name] = match.beat.calls, 0
            self._settle(match.billing, self._as_it_stands(match.billing, "Its worker was lost.", True), again=True)

    def _release(self, match: _InPlay) -> None:
        del self._playing[match.billing.fixture.id]
        self._permits.forget(match.billing.fixture.id, time.monotonic())
        if match.copy:
            match.copy.close()

    def _as_it_stands(self, billing: Billing, reason: str, paused: bool = False) -> Settled:
        """For a match whose worker could not say what it spent."""
        try:
            settled = self._books.read(billing.fixture, patience=1)
        except Busy as busy:
            return Settled(billing.fixture.id, "failed", str(busy), self._purse.spent_by(billing.fixture))
        settled.charged = max(settled.charged, self._purse.spent_by(billing.fixture))  # Its record may be damaged.
        if settled.status == "paused":
            settled.status, settled.reason = "paused" if paused else "failed", reason
        return settled

    def _settle(self, billing: Billing, settled: Settled, again: bool = False) -> None:
        fixture, finished = billing.fixture, settled.status == "finished"
        self._books.write(settled)
        self._purse.note(fixture, settled.charged, 1 if finished else None)
        self._statuses[fixture.id] = settled.status
        if finished and billing.stage.origin:
            # It is a second copy of the original, and only mends a record that is still to be resumed.
            (self._study.folder_of(fixture) / OPENING).unlink(missing_ok=True)
        if again and settled.status == "paused" and not self._halt and self._attempts[fixture.id] < ATTEMPTS:
            self._agenda.put_back(billing)
            return
        (self._agenda.strike if finished else self._agenda.give_up)(fixture)
        if not (finished or self._halt or settled.reason == OUT_OF_MONEY):
            self._watcher.remark(fixture.id, f"{settled.status.capitalize()}. {settled.reason}")

    # Showing

    def _show(self, now: float) -> None:
        self._shown_at, playing = now, []
        for name, match in self._playing.items():
            if held := self._permits.held.get(name, ""):
                match.moved_at = now
            if not match.stalled and now - match.moved_at > STALL_SECONDS:
                match.stalled = True
                quiet = f"{STALL_SECONDS / 60:g} minutes"
                self._watcher.notice(f"{name} has stalled: no reply or move for {quiet} in turn {match.beat.turn}.")
            playing.append(
                Playing(name, match.beat.turn, match.beat.progress, now - match.moved_at, match.stalled, held)
            )
        statuses = Counter(status for name, status in self._statuses.items() if name not in self._playing)
        purse, workers = self._purse, len(self._crew.ready)
        self._watcher.update(Progress(len(self._statuses), statuses, playing, purse.spent, purse.total, workers))


def _check(billings: list[Billing], home: str | None) -> Check:
    """Each different player of the matches that are left, once."""
    casts = {
        (cast.typed, cast.digest, cast.seating.options.key): (billing.fixture.seats[role], cast)
        for billing in billings
        for role, cast in billing.casts.items()
        if not is_bot(cast.typed)
    }
    return Check([(name, cast.typed, cast.seating.options) for name, cast in casts.values()], home)
