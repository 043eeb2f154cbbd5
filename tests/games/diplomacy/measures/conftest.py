from functools import partial

import pytest

from tests.games.diplomacy.measures.helpers import scripted_game


@pytest.fixture
def game(tmp_path, monkeypatch):
    return partial(scripted_game, tmp_path, monkeypatch)
