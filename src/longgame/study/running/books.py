"""A study's folder while a run holds it: the journal, and the truth about each match, which is in its own record."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from longgame.core.errors import BadInput
from longgame.core.release import RELEASE
from longgame.match.summary import load
from longgame.record.reading import RECORD
from longgame.record.writing import Busy, RecordWriter
from longgame.study.design.changes import describe_changes, refuse_to_rewrite
from longgame.study.folder import Study, is_study, load_study
from longgame.study.journal import FORMAT, Discarded, JournalEntry, JournalWriter, Planned, Settled
from longgame.study.plan import Fixture, Plan
from longgame.study.running.mirror import last_hash

_LEFTOVER_SECONDS = 30.0
"""How long to wait for the workers of a killed run, which record their last replies before they leave."""


def open_study(folder: Path) -> Study:
    """The study in a folder, or an empty one that could go there."""
    if is_study(folder):
        return load_study(folder)
    if folder.is_file() or (folder / RECORD).exists():
        raise BadInput(f"{folder} is a file or a match, and a study needs a folder of its own. Choose another --out.")
    return Study(folder)


def replan(study: Study, plan: Plan) -> Planned | None:
    """The entry that puts a plan in force, or None if it is in force. Raises `BadInput` if it cannot be."""
    ever = study.fixtures_ever()
    begun = {name: known for name, known in ever.items() if study.has_begun(known[0])}
    refuse_to_rewrite(begun, plan)
    for fixture in plan.fixtures:
        if fixture.id not in ever and study.has_begun(fixture):
            raise BadInput(f"{study.folder_of(fixture)} is no match of this study. Choose another --out.")
    if study.plans and study.plan == plan:
        return None
    changes = describe_changes(study.plan, plan, begun) if study.plans else []
    # A match that was thrown away may have been looked at first.
    seen = begun.keys() | {entry.match for entry in study.discarded} | {n for n, s in study.settled.items() if s.head}
    return Planned(FORMAT, RELEASE, plan, plan.primary.digest, tuple(changes), len(seen))


def look_ahead(study: Study) -> None:
    """Take in what the records have beyond the journal, after a crash or during a run. Nothing is written."""
    for fixture, _ in study.fixtures_ever().values():
        if _is_ahead(study, fixture):
            with suppress(BadInput):
                study.observe(_by_its_record(fixture, study.folder_of(fixture)))


def _is_ahead(study: Study, fixture: Fixture) -> bool:
    folder, settled = study.folder_of(fixture), study.settled.get(fixture.id)
    return study.has_begun(fixture) and not (settled and settled.head and settled.head == last_hash(folder))


def _by_its_record(fixture: Fixture, folder: Path) -> Settled:
    match = load(folder)
    reason = match.reason if match.outcome else "Its process was killed."
    return Settled(fixture.id, match.status, reason, match.budget.spent, last_hash(folder))


class Books:
    """Holds the folder from construction until `close`. Raises `BadInput`."""

    def __init__(self, folder: Path) -> None:
        open_study(folder)
        self._is_new = not folder.exists()
        self._lock = FileLock(folder / ".lock", thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            raise Busy(f"Another process is running {folder}. Stop it first, or wait for it.") from None
        except OSError as error:
            raise BadInput(f"Cannot write to {folder}: {error.strerror}.") from None
        self.study = open_study(folder)
        self._journal = JournalWriter(folder, self.study.end if self.study.plans else None)

    def write(self, entry: JournalEntry) -> None:
        self.study.end = self._journal.write(entry)
        self.study.observe(entry)

    def catch_up(self) -> None:
        """Bring the journal level with the records, which a crash or a `resume` by hand leaves ahead of it."""
        for fixture, _ in self.study.fixtures_ever().values():
            settled = self.study.settled.get(fixture.id)
            if not self.study.has_begun(fixture):
                if settled and (settled.head or settled.charged):
                    self.write(Discarded(fixture.id, settled.charged))
            elif _is_ahead(self.study, fixture):
                found = self.read(fixture, _LEFTOVER_SECONDS)
                # A finished record that was swapped for another must go on differing from the journal.
                if not (settled and settled.status == found.status == "finished"):
                    self.write(found)

    def read(self, fixture: Fixture, patience: float) -> Settled:
        """How a match stands by its record, once nobody is playing it. Raises `Busy` after so many seconds."""
        folder, settled = self.study.folder_of(fixture), self.study.settled.get(fixture.id)
        charged = settled.charged if settled else 0.0
        if not self.study.has_begun(fixture):
            return Settled(fixture.id, "paused", "It has not begun.", charged)
        writer = _wait_for(folder, patience)
        try:
            writer.mend_opening()
            return _by_its_record(fixture, folder)
        except BadInput as damage:
            return Settled(fixture.id, "failed", f"{damage} Move its folder away to play it anew.", charged)
        finally:
            writer.close()

    def close(self) -> None:
        self._journal.close()
        self._lock.release()
        if self._is_new and not self.study.plans:
            with suppress(OSError):
                (self.study.path / ".lock").unlink(missing_ok=True)
                self.study.path.rmdir()


def _wait_for(folder: Path, seconds: float) -> RecordWriter:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return RecordWriter(folder)
        except Busy:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
