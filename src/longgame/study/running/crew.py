"""The coordinator's workers: it starts as many as the work needs, checks each, and replaces those that are lost."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

import msgspec

from longgame.core.release import RELEASE
from longgame.study.running.links import PARTING_SECONDS, Cluster, Link, Lost, Machine
from longgame.study.running.messages import NEWS, Check, Checked, Hello, Message, News, as_line

PATIENCE_SECONDS = 600.0
"""How long a study that is under way waits with no worker at all."""

_FIRST_PATIENCE_SECONDS = 60.0
_MUSTER_SECONDS = 30.0
"""How long matches are held back for workers that are starting, so that the first one up does not get them all."""
_TRIES = 3
_RETRY_SECONDS = 30.0
_STARTING_AT_ONCE = 8
"""An SSH server drops connections beyond ten that have yet to log in."""


@dataclass(eq=False)
class Hand:
    """One worker process."""

    machine: Machine
    link: Link = field(init=False)
    started: float = field(default_factory=time.monotonic)
    greeted: bool = False
    ready: bool = False

    def send(self, message: Message) -> None:
        self.link.send(as_line(message))


class Crew:
    def __init__(self, cluster: Cluster, check: Check, notice: Callable[[str], None]) -> None:
        self.cluster = cluster
        self.hands: list[Hand] = []
        self._check = check
        self._notice = notice
        self._inbox: SimpleQueue[tuple[Hand, bytes | Lost] | None] = SimpleQueue()
        self._closed: list[Link] = []
        self._failures: Counter[Machine] = Counter()
        self._not_before: dict[Machine, float] = {}
        self._problems: dict[str, None] = {}
        self._proven: set[Machine] = set()
        self._last_had_one = time.monotonic()

    @property
    def ready(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.ready]

    @property
    def is_mustering(self) -> bool:
        return any(not hand.ready and time.monotonic() - hand.started < _MUSTER_SECONDS for hand in self.hands)

    @property
    def despair(self) -> str:
        """Why no worker is to be had, or nothing while there is hope."""
        now, machines = time.monotonic(), self.cluster.machines
        if any(hand.greeted for hand in self.hands):
            self._last_had_one = now
            return ""
        all_failed = machines and all(self._not_before.get(machine) == math.inf for machine in machines)
        if all_failed or now - self._last_had_one > (PATIENCE_SECONDS if self._proven else _FIRST_PATIENCE_SECONDS):
            return "\n".join(self._problems) or "The cluster has no workers."
        return ""

    def wake(self) -> None:
        """End a `listen` that is waiting. Any thread may call it."""
        self._inbox.put(None)

    def muster(self, wanted: int) -> None:
        """Start workers on the least busy machines, up to one a core."""
        while len(self.hands) < wanted:
            counts, now = Counter(hand.machine for hand in self.hands), time.monotonic()
            starting = Counter(hand.machine for hand in self.hands if not hand.greeted)
            free = [
                machine
                for machine in self.cluster.machines
                if counts[machine] < self._room_on(machine)
                and starting[machine] < _STARTING_AT_ONCE
                and self._not_before.get(machine, 0) <= now
            ]
            if not free:
                return
            self._start(Hand(min(free, key=counts.__getitem__)))

    def listen(self, seconds: float) -> Iterator[tuple[Hand, News | Lost]]:
        """What has come in about matches, after waiting up to so long for something. A lost worker is heard no more."""
        try:
            heard = [self._inbox.get(timeout=seconds), *(self._inbox.get() for _ in range(self._inbox.qsize()))]
        except Empty:
            return
        for hand, line in filter(None, heard):
            if hand in self.hands and (news := self._take_in(hand, line)):
                yield hand, news

    def close(self) -> None:
        for hand in list(self.hands):
            self._dismiss(hand)
        deadline = time.monotonic() + PARTING_SECONDS
        for link in self._closed:
            link.wait(max(0, deadline - time.monotonic()))

    def _room_on(self, machine: Machine) -> int:
        """One worker shows whether another machine can play at all."""
        return (machine.cores or 1) if machine in self._proven or self.cluster.shares_disk else 1

    def _start(self, hand: Hand) -> None:
        try:
            hand.link = hand.machine.connect(lambda line: self._inbox.put((hand, line)))
        except OSError as error:
            self._give_up(hand.machine, [f"{error.filename or 'A worker'} cannot be started: {error.strerror}."])
        else:
            self.hands.append(hand)

    def _take_in(self, hand: Hand, line: bytes | Lost) -> News | Lost | None:
        try:
            news = line if isinstance(line, Lost) else NEWS.decode(line)
        except msgspec.DecodeError:
            if not hand.greeted:
                return None  # A login script may print before the worker starts.
            news = Lost("it sent a line that is no message")
        match news:
            case Hello() if hand.greeted:
                return self._lose(hand, Lost("it was restarted"))
            case Hello():
                self._greet(hand, news)
            case Checked(problems=[]):
                hand.ready = True
                self._proven.add(hand.machine)
                self._failures[hand.machine] = 0
            case Checked():
                self._dismiss(hand)
                self._give_up(hand.machine, news.problems)
            case Lost():
                return self._lose(hand, news)
            case _:
                return news
        return None

    def _greet(self, hand: Hand, hello: Hello) -> None:
        machine = hand.machine
        if hello.release != RELEASE:
            self._dismiss(hand)
            self._give_up(machine, [f"It has Long Game {hello.release}, and this machine has {RELEASE}."])
            return
        hand.greeted, machine.cores = True, machine.cores or hello.cores
        hand.send(Check([], self._check.home) if machine in self._proven else self._check)

    def _lose(self, hand: Hand, lost: Lost) -> Lost:
        machine = hand.machine
        self._dismiss(hand)
        if hand.ready:
            self._notice(f"A worker on {machine.name} was lost: {lost.reason}. Its matches go on from their records.")
        elif machine not in self._proven:
            self._give_up(machine, [f"A worker could not be started: {lost.reason}."])
        else:
            # It may be rebooting.
            self._failures[machine] += 1
            self._not_before[machine] = time.monotonic() + _RETRY_SECONDS * (self._failures[machine] >= _TRIES)
            self._problems[f"The worker on {machine.name} cannot be started again: {lost.reason}."] = None
        return lost

    def _dismiss(self, hand: Hand) -> None:
        self.hands.remove(hand)
        hand.link.close()
        self._closed.append(hand.link)

    def _give_up(self, machine: Machine, problems: list[str]) -> None:
        self._not_before[machine] = math.inf
        for problem in problems:
            self._problems[problem if self.cluster.shares_disk else f"On {machine.name}: {problem}"] = None
        if any(self._not_before.get(other) != math.inf for other in self.cluster.machines):
            self._notice(f"{machine.name} is left out. {' '.join(problems)}")
