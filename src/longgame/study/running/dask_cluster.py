"""Runs workers on a Dask cluster. A task on a Dask worker starts one, and relays its lines through two queues.

Matches are not Dask tasks: Dask runs a task again when a worker dies, and only the coordinator knows what is paid for.
"""

import logging
import secrets
import threading
import time
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from longgame.core.errors import BadInput
from longgame.core.text import clip
from longgame.study.running.links import (
    PARTING_SECONDS,
    WORKER,
    Cluster,
    Hear,
    Link,
    Lost,
    Machine,
    ProcessLink,
    start_thread,
)

try:
    import distributed
except ImportError:
    raise BadInput("A Dask cluster needs the extra: pip install 'longgame[cluster]'") from None

SILENCE_SECONDS = 60.0
"""Each end writes at least every few seconds, and gives the other up after hearing nothing for this long."""

_BREATH_SECONDS = 2.0
_CONNECT_SECONDS = 15.0
_CONNECTIONS = 8192
"""Each link keeps one waiting for news, and Dask's default would leave none for a large cluster's orders."""
_END = b"\0"

_dask: Any = distributed


class DaskCluster(Cluster):
    """TLS is set up by Dask's own configuration. Raises `BadInput`."""

    def __init__(self, address: str, processes: int | None) -> None:
        super().__init__()
        self._closed = threading.Event()
        # In two steps, since a client that fails to start must be closed too, or the exit waits for it.
        self._client = _dask.Client.__new__(_dask.Client)
        try:
            self._client.__init__(
                address, timeout=_CONNECT_SECONDS, set_as_default=False, name="longgame", connection_limit=_CONNECTIONS
            )
        except Exception as error:
            self.close()
            cause = clip(str(error.__cause__ or error), 300)
            if "ssl_context" in cause:
                cause = "Dask's configuration names no certificate under distributed.comm.tls."
            raise BadInput(f"Cannot reach a Dask scheduler at {address}: {cause}") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # What matters of it is told in our own words.
        self._processes = processes
        self._links: list[_DaskLink] = []
        self._look()
        start_thread(self._keep_looking)

    def close(self) -> None:
        self._closed.set()
        with suppress(Exception):
            self._client.close(timeout=5)

    def _keep_looking(self) -> None:
        while not self._closed.wait(1):
            with suppress(Exception):  # Without a scheduler every link goes silent, and is lost.
                self._look()

    def _look(self) -> None:
        threads: dict[str, int] = self._client.nthreads()
        known = {machine.name: machine for machine in self.machines}
        self.machines = [
            known.get(name) or Machine(name, self._processes or count, partial(self._connect, name))
            for name, count in threads.items()
        ]
        for link in self._links:
            if link.worker not in threads:
                link.lose("it left the Dask cluster")

    def _connect(self, worker: str, hear: Hear) -> Link:
        link = _DaskLink(self._client, worker, hear)
        self._links = [*(other for other in self._links if not other.lost), link]
        return link


class _DaskLink(Link):
    def __init__(self, client: Any, worker: str, hear: Hear) -> None:
        self.worker, self.lost = worker, False
        self._hear = hear
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._running = start_thread(self._run, client)

    def send(self, line: bytes) -> None:
        self._outbox.put(line)

    def close(self) -> None:
        self._outbox.put(_END)

    def wait(self, seconds: float) -> None:
        self._running.join(seconds)

    def lose(self, reason: str) -> None:
        if not self.lost:
            self.lost = True
            self.close()
            self._hear(Lost(reason))

    def _run(self, client: Any) -> None:
        name = f"longgame-{secrets.token_hex(12)}"
        try:
            orders, news = _queues(name, client)
            task = client.submit(_relay_if_installed(), name, key=name, workers=[self.worker])
            start_thread(_pour, self._outbox, orders)
            heard_at = time.monotonic()
            while not self.lost and time.monotonic() - heard_at < SILENCE_SECONDS:
                with suppress(TimeoutError):
                    lines, end, reason = news.get(timeout=_BREATH_SECONDS).partition(_END)
                    heard_at = time.monotonic()
                    for line in lines.splitlines():
                        self._hear(line)
                    if end:
                        self.lose(reason.decode())
                if task.status == "error":
                    task.result()
            self.lose(f"it was silent for {SILENCE_SECONDS:g} s")
            task.cancel()
        except Exception as error:
            self.lose(clip(str(error) or type(error).__name__, 300))


def _queues(name: str, client: Any) -> tuple[Any, Any]:
    return _dask.Queue(f"{name}-orders", client=client), _dask.Queue(f"{name}-news", client=client)


def _relay_if_installed() -> Any:
    """A local function travels by value, so a scheduler needs no Long Game and a worker that lacks it can say so."""

    def start(name: str) -> None:
        from longgame.study.running.dask_cluster import relay

        relay(name)

    return start


def relay(name: str) -> None:
    """The task. It gives up its thread's slot, so that a new coordinator need not wait for a dead one's tasks."""
    _dask.secede()
    orders, news = _queues(name, _dask.get_client())
    outbox: SimpleQueue[bytes] = SimpleQueue()
    link = ProcessLink(
        WORKER, lambda heard: outbox.put(_END + heard.reason.encode() if isinstance(heard, Lost) else heard)
    )
    pouring = start_thread(_pour, outbox, news)
    try:
        end = b""
        while not end and pouring.is_alive():
            lines, end, _ = orders.get(timeout=SILENCE_SECONDS).partition(_END)
            link.send(lines)
    except TimeoutError:
        pass
    finally:
        link.close()
        link.wait(PARTING_SECONDS)
        pouring.join(5)


def _pour(outbox: SimpleQueue[bytes], queue: Any) -> None:
    """Send all that has gathered as one message, or an empty one as a sign of life, up to the end mark."""
    with suppress(Exception):  # The far end then hears nothing, and gives the link up.
        lines = b""
        while _END not in lines:
            gathered = []
            with suppress(Empty):
                gathered.append(outbox.get(timeout=_BREATH_SECONDS))
                while True:
                    gathered.append(outbox.get_nowait())
            lines = b"".join(gathered)
            queue.put(lines)
