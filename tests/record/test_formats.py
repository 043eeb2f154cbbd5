"""Records as released formats wrote them. They are never regenerated: each must open, whole, in every later release."""

from pathlib import Path
from typing import get_args

import longgame
from longgame.record.entries import MatchEntry
from tests.helpers import run

FORMAT_1 = Path(__file__).with_name("format_1")


def test_format_1_opens_with_every_kind_of_entry():
    match = longgame.load(FORMAT_1)
    entries = list(match.entries())
    assert len(entries) == 121
    assert len({type(entry) for entry in entries} & set(get_args(MatchEntry))) == 15
    assert [(standing.role, standing.score) for standing in match.standings] == [
        ("south_america", 93),
        ("north_america", 71),
    ]
    assert longgame.verify(FORMAT_1).ok
    assert "Forked here from first" in run("show", FORMAT_1, "--full").stdout
