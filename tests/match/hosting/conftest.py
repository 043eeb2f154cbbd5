import pytest

from longgame.players import outside


@pytest.fixture(autouse=True)
def quick(monkeypatch, toy):
    monkeypatch.setattr(outside, "GRACE_SECONDS", 0.1)
    monkeypatch.setattr(outside, "LINGER_SECONDS", 0.05)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match"
