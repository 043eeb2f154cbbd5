"""A match of the toy game in a thread, with `red` hosted and a rival, `blue`, who bids only when the test says."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

import longgame
from longgame.core.errors import Paused
from longgame.match.watcher import Watcher
from longgame.players.seat import Player
from longgame.record.entries import Called

ERAS = ["legacy", "2026-07-28"]
PAUSE_REASON = "The key of secret-model is bad."


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value


def bids(path, role="red"):
    entries = longgame.load(path).entries(role)
    return [entry.arguments["amount"] for entry in entries if isinstance(entry, Called) and entry.closes]


def text_of(result):
    return result.content[0].text


class Rival(Player):
    def __init__(self, seat, host):
        super().__init__(seat)
        self.host = host

    async def begin(self):
        self.host.loop, self.host.rival_seat = asyncio.get_running_loop(), self.seat

    async def decide(self):
        while self.host.moves.empty():
            await asyncio.sleep(0.002)
        if self.host.moves.get() == "pause":
            raise Paused(PAUSE_REASON)
        self.seat.call("bid", {"amount": 7})


class Host(Watcher):
    def __init__(self, path):
        self.path = path
        self.addresses, self.notices, self.moves = {}, [], SimpleQueue()
        self.loop = None

    def invite(self, role, address):
        self.addresses[role] = address

    def notice(self, text):
        self.notices.append(text)

    def address(self, role="red"):
        return until(lambda: self.addresses.get(role))

    def rival_bids(self, times=1):
        for _ in range(times):
            self.moves.put("bid")

    def pause(self):
        self.moves.put("pause")


@contextmanager
def hosting(path, seats=("red=mcp",), guests=None, **settings):
    """Plays a new match at the path, or resumes the one that is there."""
    host = Host(path)
    shared = {"watcher": host, "guests": {"blue": lambda seat: Rival(seat, host), **(guests or {})}}
    with ThreadPoolExecutor(1) as thread:
        if path.exists():
            host.result = thread.submit(longgame.resume, path, **shared)
        else:
            host.result = thread.submit(longgame.play, "toy", seats, seed=4242, out=path, settings=settings, **shared)
        until(lambda: host.loop or (host.result.done() and host.result.result()))
        try:
            yield host
        finally:
            try:
                host.loop.call_soon_threadsafe(host.rival_seat.stop, "The test is over.")
            except RuntimeError:
                assert host.loop.is_closed()
            host.result.result()
