"""Fixtures for tests that ask models. Import them into a conftest.py."""

import asyncio
import os
from contextlib import ExitStack

import pytest

from longgame.models import patience
from tests.wire.server import ModelServer


@pytest.fixture
def waits(monkeypatch):
    """Back-off takes no time, and the seconds that it asked for are listed here."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(patience, "sleep", sleep)
    return asked


@pytest.fixture
def serve(monkeypatch, waits):
    """`serve(script)` starts a `ModelServer` and points every provider at it until the test ends."""
    for name in list(os.environ):
        if name.startswith("LONGGAME_KEY_") or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    with ExitStack() as running:

        def start(script, **options):
            server = running.enter_context(ModelServer(script, **options))
            for name, value in server.environment().items():
                monkeypatch.setenv(name, value)
            return server

        yield start
