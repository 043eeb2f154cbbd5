"""What the tests of running studies share."""

import time
from textwrap import dedent

import pytest

import longgame
from longgame.record.requests import Answered, Sent
from longgame.study import StudyWatcher, load_study
from tests.helpers import brink_move, of_kind

SMALL = """
game = "brink"
seed = 1
settings = {incidents = 1, nations = 2}
"""


def write(folder, *parts, name="study.toml"):
    path = folder / name
    path.write_text("\n".join(dedent(part).strip() for part in parts) + "\n", encoding="utf-8")
    return path


def digests(folder):
    return {result.fixture.id: result.match and result.match.digest for result in load_study(folder).results()}


def until(ready, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := ready()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def model(server, more=""):
    """A request sets aside 0.02 USD, and a reply of `paid` costs 0.01."""
    return f'[players.model]\nplayer = "{server.player()}"\nprice = "0/1000"\nmax_output = 20\n{more}'


def paid(request):
    return brink_move(request).but(usage=(10, 0, 10))


def after_some_replies(server):
    count = len(server.requests)
    until(lambda: len(server.requests) > count + 4)


def check_nothing_lost_or_doubled(study, server, scratch, in_flight):
    """Every request that left is on a record, and each match is the one that `play` gives, in as many replies."""
    results = list(study.results())
    sent, answered = (sum(len(of_kind(result.match, kind)) for result in results) for kind in (Sent, Answered))
    assert sent >= len(server.requests) >= answered >= sent - in_flight
    assert study.spent == pytest.approx(0.01 * answered + 0.02 * (sent - answered))
    server.script = paid
    for result in results:
        fixture, match = result.fixture, result.match
        seats = dict.fromkeys(fixture.subjects, server.player())
        alone = longgame.play(
            "brink", seats, seed=fixture.seed, settings=match.start.settings, out=scratch / fixture.id
        )
        assert (match.status, match.digest, match.usage.replies) == ("finished", alone.digest, alone.usage.replies)
        assert longgame.verify(match.path).ok


class Listener(StudyWatcher):
    def __init__(self):
        super().__init__()
        self.said, self.updates = [], []

    def say(self, text):
        self.said.append(text)

    def update(self, progress):
        self.updates.append(progress)

    def heard(self, words):
        return any(words in text for text in self.said)
