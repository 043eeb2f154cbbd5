import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.toy.installing import install_toy

pytest_plugins = ["tests.wire.fixtures"]

# A shell's background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("hard", settings.get_profile("quick"), derandomize=False, max_examples=1000, database=None)
settings.load_profile(os.environ.get("LONGGAME_TEST_FUZZ", "quick"))


def pytest_collection_finish():
    """Else the collector walks through every test and every SDK again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(scope="session")
def shared_data():
    """Outside test data, which lies beside the checkout and is no part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the outside test data is not at ../shared/data")
    return folder


@pytest.fixture
def toy(tmp_path_factory, monkeypatch):
    """Installs the game `toy` as a third party would, for this process and those that it starts."""
    site = install_toy(tmp_path_factory.mktemp("site"))
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), str(Path(__file__).parents[1])]), prepend=os.pathsep)
    return "toy"
