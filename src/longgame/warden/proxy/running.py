"""One run of the proxy, from opening the ledger to sealing it."""

import asyncio
import signal
from collections.abc import Callable, Coroutine, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from longgame.core.errors import BadInput
from longgame.core.stderr import tell
from longgame.record.warding import Warding
from longgame.warden.keys import Signer
from longgame.warden.proxy.child import Child, find_command
from longgame.warden.proxy.keeper import Keeper
from longgame.warden.proxy.session import Connect
from longgame.warden.writing import LedgerWriter

Front = Callable[[Keeper, Connect], Coroutine[Any, Any, str | BadInput | None]]
"""Serves the clients, and returns the fault if there was one."""


def way_to(server: Sequence[str], headers: Mapping[str, str]) -> Connect:
    """`server` is a command, or one address. Raises `BadInput`."""
    if not server:
        raise BadInput("Name the server after --, as a command or as an http(s) address.")
    if not server[0].lower().startswith(("http://", "https://")):
        if headers:
            raise BadInput("--header is for a server at an address, and this is a command.")
        return partial(Child, find_command(server))
    if len(server) > 1:
        raise BadInput("Nothing may follow the server's address. Put the options before the --.")
    from longgame.warden.proxy.remote import Endpoint, Remote

    return partial(Remote, Endpoint(server[0], headers))


def run_proxy(rules: Warding, ledger: Path, key: Path, connect: Connect, front: Front) -> bool:
    """Returns whether all went well. Raises `BadInput`, also if the rules turn out not to fit the server."""
    signer = Signer(key)
    writer = LedgerWriter(ledger, rules, signer)
    fault = None
    try:
        tell(f"Warden: {rules.name} ({rules.mode}), at turn {writer.books.turn}. Public key: {signer.public}")
        fault = asyncio.run(_serve(Keeper(rules, writer), connect, front))
    finally:
        try:
            tell(f"Warden: the ledger is sealed. Head: {writer.close()}")
        except OSError as error:
            fault = fault or f"The ledger cannot be sealed: {error.strerror}."
    if isinstance(fault, BadInput):
        raise fault
    if fault:
        tell(f"Warden: {fault}")
    return fault is None


async def _serve(keeper: Keeper, connect: Connect, front: Front) -> str | BadInput | None:
    loop = asyncio.get_running_loop()
    serving = asyncio.create_task(front(keeper, connect))

    def stop() -> None:
        if not serving.cancelling():
            serving.cancel()

    for number in filter(None, (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", None))):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await asyncio.wait([serving])
    return None if serving.cancelled() else serving.result()
