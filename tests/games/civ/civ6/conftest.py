import tempfile

import pytest

from longgame.games.civ.civ6 import bridge, keeper, machine
from tests.games.civ.civ6.helpers import Player, free_port
from tests.games.civ.civ6.server import Server


@pytest.fixture(autouse=True)
def nowhere(monkeypatch, tmp_path):
    """No test may reach, start or end a real game on the machine that runs it."""
    monkeypatch.setenv(machine.TUNER, str(free_port()))
    monkeypatch.setenv(machine.FOLDER, str(tmp_path / "game"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # Each port leaves a lock file there.
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in (machine.COMMAND, machine.PID):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(bridge, "RECONNECT_SECONDS", 0.05)
    monkeypatch.setattr(bridge, "CONFIRM_SECONDS", 30)


@pytest.fixture
def hasty(monkeypatch):
    """For tests of what never comes."""
    monkeypatch.setattr(bridge, "CONFIRM_SECONDS", 0.3)
    monkeypatch.setattr(keeper, "SAVE_SECONDS", 0.1)


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    servers = []

    def start(scene="opening", **options):
        servers.append(Server(tmp_path / "game", scene, **options))
        monkeypatch.setenv(machine.TUNER, str(servers[-1].port))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def sit(stand_in):
    """Seats a player at a new stand-in, after running some Lua behind its API."""
    players = []

    def seat(scene="late", before="", **settings):
        server = stand_in(scene)
        server.lua(f"{before}\nlook()")
        players.append(Player(server, **settings))
        return players[-1]

    yield seat
    for player in players:
        player.game.close()
