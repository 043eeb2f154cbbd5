"""A study as its folder tells it: `study.jsonl`, and a match under `matches/` for each fixture that has begun."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from longgame.core.errors import BadInput
from longgame.core.game import Data
from longgame.core.paths import user_path
from longgame.match.summary import Match, load
from longgame.record.chain import Position
from longgame.record.reading import RECORD
from longgame.study.journal import JOURNAL, Discarded, Halted, JournalEntry, Planned, Ran, Settled, read_journal
from longgame.study.plan import Fixture, Plan, Primary

Status = Literal["waiting", "paused", "finished", "failed"]
"""`waiting` has not begun. `paused` has, and may be in play now. `failed` met an error. A new run tries it."""


@dataclass(frozen=True)
class Result:
    """`match` is None if the fixture has no record that can be read."""

    fixture: Fixture
    status: Status
    reason: str
    match: Match | None


class Study:
    """What `load_study` returns. Making one reads the journal alone, and no match."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.plans: list[Planned] = []
        """The registered plan, and then each change to it."""
        self.runs: list[Ran] = []
        self.settled: dict[str, Settled] = {}
        """How each match last stopped, by its fixture's id."""
        self.discarded: list[Discarded] = []
        self.halted: Halted | None = None
        """Why the last run left matches to play, if it did and could say."""
        self.end = Position()

    def observe(self, entry: JournalEntry) -> None:
        match entry:
            case Planned():
                self.plans.append(entry)
            case Ran():
                self.runs.append(entry)
                self.halted = None
            case Settled():
                self.settled[entry.match] = entry
            case Discarded():
                self.discarded.append(entry)
                self.settled.pop(entry.match, None)
            case Halted():
                self.halted = entry

    @property
    def plan(self) -> Plan:
        """The plan now in force."""
        return self.plans[-1].plan

    @property
    def registered_plan(self) -> Plan:
        """The plan as it stood before the first match."""
        return [planned for planned in self.plans if not planned.begun][-1].plan

    @property
    def registered(self) -> Primary:
        """The primary measure and criterion as they stood before the first match."""
        return self.registered_plan.primary

    @property
    def amendments(self) -> list[Planned]:
        """The changes of plan that were made once a match had begun."""
        return [planned for planned in self.plans if planned.begun]

    @property
    def budget(self) -> float:
        return self.runs[-1].budget if self.runs else 0.0

    @property
    def spent(self) -> float:
        """What counts against the budget, in USD, as of each match's last stop."""
        charged: list[Settled | Discarded] = [*self.settled.values(), *self.discarded]
        return math.fsum(entry.charged for entry in charged)

    @property
    def status(self) -> Literal["finished", "paused"]:
        return "finished" if self.whole_blocks() == self.plan.blocks else "paused"

    def whole_blocks(self) -> list[int]:
        """The blocks of which every match is finished."""
        unfinished = {fixture.block for fixture in self.plan.fixtures if self.status_of(fixture) != "finished"}
        return [block for block in self.plan.blocks if block not in unfinished]

    def fixtures_ever(self) -> dict[str, tuple[Fixture, Plan]]:
        """Each match that any of its plans has had, with the last plan that had it."""
        return {fixture.id: (fixture, planned.plan) for planned in self.plans for fixture in planned.plan.fixtures}

    def folder_of(self, fixture: Fixture) -> Path:
        return self.path / "matches" / fixture.id

    def has_begun(self, fixture: Fixture) -> bool:
        return (self.folder_of(fixture) / RECORD).exists()

    def status_of(self, fixture: Fixture) -> Status:
        """By the journal, which is quick. After a crash a match can have finished without the journal saying so."""
        settled, begun = self.settled.get(fixture.id), self.has_begun(fixture)
        if settled and (begun or settled.status == "failed"):
            return settled.status
        return "paused" if begun else "waiting"

    def result_of(self, fixture: Fixture) -> Result:
        """By the match's own record, which is read whole."""
        status, folder = self.status_of(fixture), self.folder_of(fixture)
        failure = self.settled[fixture.id].reason if status == "failed" else ""
        if not self.has_begun(fixture):
            return Result(fixture, status, failure, None)
        try:
            match = load(folder)
        except BadInput as damage:
            return Result(fixture, "failed", str(damage), None)
        if failure and match.status != "finished":
            return Result(fixture, "failed", failure, match)
        return Result(fixture, match.status, match.reason, match)

    def results(self) -> Iterator[Result]:
        return map(self.result_of, self.plan.fixtures)

    def to_dict(self) -> Data:
        """What `longgame study --json` prints."""
        statuses = {fixture.id: self.status_of(fixture) for fixture in self.plan.fixtures}
        counts = Counter(statuses.values())
        return {
            "study": str(self.path),
            "name": self.plan.name,
            "status": self.status,
            "reason": self.halted.reason if self.halted else "",
            "matches": {"planned": len(statuses)} | {status: counts[status] for status in get_args(Status)},
            "blocks": {"planned": len(self.plan.blocks), "whole": len(self.whole_blocks())},
            "budget": self.budget,
            "spent": self.spent,
            "primary": self.registered.to_dict(),
            "head": self.end.head.decode(),
            "unfinished": [
                {"match": name, "status": status, "reason": self.settled[name].reason if name in self.settled else ""}
                for name, status in statuses.items()
                if status in ("paused", "failed")
            ],
        }

    def __repr__(self) -> str:
        return f"<Study {self.plan.name!r} at {self.path}: {len(self.plan.fixtures)} matches>"


def is_study(path: Path) -> bool:
    return (path / JOURNAL).is_file()


def load_study(path: str | Path) -> Study:
    """Read a study, finished or not, checking its journal's chain. Raises `BadInput`."""
    study = Study(user_path(path))
    if not is_study(study.path):
        raise BadInput(f"{path} is not a study: a study is a folder with a {JOURNAL} in it.")
    for entry, end in read_journal(study.path):
        study.observe(entry)
        study.end = end
    if not study.plans:
        raise BadInput(f"{study.path / JOURNAL} is empty, or was cut inside its first line.")
    return study
