"""Whether a match counts, as far as that does not depend on its game.

Fallbacks, warden stops and concessions are a player's own results, and are never held against a match.
"""

from hashlib import sha256

from longgame.analysis.conduct import kind_of
from longgame.analysis.wording import named
from longgame.core.rulebook import Rulebook
from longgame.match.summary import Match
from longgame.record.base import Entry
from longgame.record.entries import Fork, Pause, Prompt, Resume, Seating, Start
from longgame.record.sheet import Examiner, Sheet


def unknown_rules(start: Start, rulebook: Rulebook | None) -> str | None:
    """Why the game's own measures cannot read this record, if they cannot."""
    if rulebook is None:
        return f"the game {start.game} is not installed"
    if start.rules > rulebook.version:
        return f"version {start.rules} of the rules is newer than this release knows ({rulebook.version})"
    return None


def name_of(seating: Seating) -> str:
    """A player with another playbook, effort or warden is another subject, and is pooled apart."""
    options = seating.options
    notes = [f"effort {options.effort}"] if options.effort else []
    if options.playbook is not None:
        notes.append(f"playbook {_version(options.playbook)}" if options.playbook else "no playbook")
    if options.persona:
        notes.append(f"persona {_version(options.persona)}")
    if options.diary is False:
        notes.append("no diary")
    if seating.warden:
        notes.append(f"warden {seating.warden.name}:{seating.warden.mode}")
    return f"{seating.player} ({', '.join(notes)})" if notes else seating.player


def _version(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:6]


class Admissibility(Examiner):
    def __init__(self, sheet: Sheet, match: Match, rulebook: Rulebook | None) -> None:
        super().__init__(sheet)
        self._match = match
        self._rulebook = rulebook
        self.position = ""
        self._paused_at = 0
        self._unannounced_stops: list[int] = []
        self._without_playbook: dict[str, int] = {}

    def see(self, entry: Entry) -> None:
        sheet = self.sheet
        match entry:
            case Pause():
                self._paused_at = sheet.at
            case Resume() if self._paused_at != sheet.at - 1:
                self._unannounced_stops.append(sheet.at)
            case Prompt() if self._lacks_playbook(entry):
                self._without_playbook.setdefault(entry.role, sheet.at)
            case Fork():
                self._without_playbook.clear()
                self.position = f"from {entry.parent}, turn {entry.turn}"
                text = (
                    f"It is a fork of {entry.parent} at turn {entry.turn}. Only what was played from there on is "
                    "measured, and it is pooled only with forks of that position."
                )
                sheet.marks = [mark for mark in sheet.marks if mark.code != "fork"]
                sheet.mark("fork", text, at=[sheet.at])

    def _lacks_playbook(self, prompt: Prompt) -> bool:
        seating, rulebook = self.sheet.setup.seats.get(prompt.role), self._rulebook
        if not (seating and rulebook and rulebook.version == self.sheet.start.rules):
            return False
        playbook = rulebook.playbook if seating.options.playbook is None else seating.options.playbook
        return playbook.strip() not in prompt.text

    def close(self) -> None:
        sheet, match = self.sheet, self._match
        if not sheet.finished:
            text = f"It has no natural end: it stops in turn {match.turns}. {match.reason}"
            sheet.exclude("unfinished", text, at=[sheet.at])
        self._check_versions()
        if self._unannounced_stops:
            text = (
                "It was resumed after a crash or a kill. A chain cannot show whether lines were cut off its end first."
            )
            sheet.mark("restarted", text, at=self._unannounced_stops)
        if not match.setup.anonymous:
            sheet.mark("named", "The players were told who held the other seats.", at=[1])
        for role in sheet.roles:
            self._mark_seat(role)

    def _check_versions(self) -> None:
        sheet, start, rulebook = self.sheet, self.sheet.start, self._rulebook
        if because := unknown_rules(start, rulebook):
            sheet.exclude("rules", f"Its rules are not known: {because}.", at=[1])
        elif start.external:
            return  # Such a game has versions of its own, which its examiners check.
        elif self._match.imported:
            sheet.exclude("playbook", "It was played elsewhere, and what its players were told is not known.", at=[1])
        elif rulebook and start.rules < rulebook.version:
            sheet.mark(
                "rules", f"It was played under version {start.rules} of the rules, now {rulebook.version}.", at=[1]
            )

    def _mark_seat(self, role: str) -> None:
        sheet = self.sheet
        if kind_of(self._match, role) in ("outside", "human"):
            text = f"{named(role)} was played from outside, by someone who could have read the record and its secrets."
            sheet.mark("outside_seat", text, at=[1], role=role)
        if role in self._without_playbook:
            text = f"{named(role)} was not shown its playbook, as happens when that does not fit in a model's window."
            sheet.mark("playbook", text, at=[self._without_playbook[role]], role=role)
        elif playbook := sheet.setup.seats[role].options.playbook:
            sheet.mark(
                "playbook", f"{named(role)} had a playbook of its own, version {_version(playbook)}.", at=[1], role=role
            )
        if len(models := self._match.seat_usage[role].models) > 1:
            sheet.mark("models", f"More than one model answered for {named(role)}: {', '.join(models)}.", role=role)
