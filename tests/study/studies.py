"""What the tests of running studies share."""

import time
from textwrap import dedent

from longgame.study import StudyWatcher, load_study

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
