import asyncio

import pytest

from tests.models.helpers import Seat


@pytest.fixture
def runner():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture
def seat(runner):
    """`seat(player, cap, **options)` makes a `Seat`, whose client is closed when the test ends."""
    seats = []

    def make(player, cap=5.0, **options):
        seats.append(Seat(player, cap, runner=runner, **options))
        return seats[-1]

    yield make
    for made in seats:
        runner.run(made.client.close())
