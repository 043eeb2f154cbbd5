import pytest

from tests.helpers import LONGGAME
from tests.warden.proxy.helpers import READ, Wire, plain_server, proxy_command


@pytest.fixture
def processes():
    """Whatever is put in the list is ended with the test."""
    started = []
    yield started
    for process in reversed(started):
        process.terminate()
        process.wait(60)


@pytest.fixture
def start(tmp_path, processes):
    """Starts a proxy in front of the plain server, or of another. Each start goes on with the same ledger."""

    def go(rules=READ, *options, server=None, meta=None, launcher=LONGGAME):
        command = proxy_command(tmp_path, rules, *options, "--", *(server or plain_server(tmp_path)), launcher=launcher)
        wire = Wire(tmp_path, command, meta)
        processes.append(wire.process)
        return wire

    return go
