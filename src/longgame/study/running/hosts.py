"""Where the matches of an external game go. Each machine has one copy of its program, and keeps that copy's saves."""

from collections.abc import Collection, Sequence
from pathlib import Path

from longgame.study.folder import Study
from longgame.study.plan import Fixture
from longgame.study.running.crew import Hand
from longgame.study.running.links import Machine


class Hosts:
    def __init__(self, study: Study) -> None:
        self._study = study
        self.unfit: dict[Machine, str] = {}
        """Why each could not begin a match. Failing at once, one would otherwise be given them all."""

    def despair(self, hands: Sequence[Hand]) -> str:
        """Why none of these workers can begin a match, or nothing while one may."""
        if any(hand.machine not in self.unfit for hand in hands):
            return ""
        return "\n".join(f"On {machine.name}: {reason}" for machine, reason in self.unfit.items())

    def hand_for(self, fixture: Fixture, ready: Sequence[Hand], busy: Collection[Machine]) -> Hand | None:
        """Always a machine's oldest worker, since only the process that started a program may end it."""
        hands = [hand for hand in ready if hand.machine not in self.unfit]
        home = self._home_of(fixture)
        # With its own machine gone it is tried on another, which may have been given its saves.
        hands = [hand for hand in hands if hand.machine.name == home] or hands
        return next((hand for hand in hands if hand.machine not in busy), None)

    def note_start(self, fixture: Fixture, machine: Machine) -> None:
        if not self._study.has_begun(fixture):
            self._note(fixture).parent.mkdir(parents=True, exist_ok=True)
            self._note(fixture).write_text(machine.name, encoding="utf-8")

    def _home_of(self, fixture: Fixture) -> str | None:
        note = self._note(fixture)
        return note.read_text("utf-8", "replace").strip() if self._study.has_begun(fixture) and note.exists() else None

    def _note(self, fixture: Fixture) -> Path:
        return self._study.path / "hosts" / fixture.id
