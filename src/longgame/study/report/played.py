"""Reads the matches of a study or a folder, and decides which of them count."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from longgame.analysis import MatchAnalysis, SeatAnalysis, examine, stored_answers
from longgame.analysis.batch import find_matches
from longgame.analysis.copies import Copies
from longgame.core.errors import BadInput
from longgame.record.reading import RECORD
from longgame.record.sheet import Remark
from longgame.study.folder import Study
from longgame.study.plan import Fixture, Venue

Standing = Literal["counted", "excluded", "unfinished", "waiting"]

_IN_A_NAME = {"effort", "playbook", "persona", "diary", "warden"}

Reader = Callable[[Path], MatchAnalysis]
"""Measures the match in a folder, or raises `BadInput`."""


@dataclass(frozen=True)
class Played:
    """One match. `players` has the rated player's name by role. `analysis` is None if no record can be read."""

    name: str
    standing: Standing
    reason: str
    players: dict[str, str]
    analysis: MatchAnalysis | None = None
    fixture: Fixture | None = None

    @property
    def arm(self) -> str | None:
        return self.fixture.arm if self.fixture else None


@dataclass(frozen=True)
class Counted(Played):
    analysis: MatchAnalysis

    @property
    def block(self) -> int:
        """Matches that share their luck share a block. Outside a study that goes by the seed."""
        return self.fixture.block if self.fixture else self.analysis.seed


class Attendance(Struct):
    """What became of one player's matches in one arm. `waiting` ones have not begun."""

    player: str
    arm: str | None
    counted: int = 0
    excluded: int = 0
    unfinished: int = 0
    waiting: int = 0


def read_match(folder: Path) -> MatchAnalysis:
    """With whatever a judge has already said of it, which costs nothing."""
    return examine(folder, stored_answers(folder)).brief()


def played_in_folder(path: Path, read: Reader) -> list[Played]:
    if not path.is_dir():
        raise BadInput(f"{path} is not a folder. Name a study's --out folder, or any folder of matches.")
    if not any(path.rglob(RECORD)):
        raise BadInput(f"{path} is not a study, and there is no match in it.")
    analyses, unreadable, copies = {}, [], Copies()
    for folder in find_matches(path):
        name = folder.relative_to(path).as_posix() if path in folder.parents else folder.resolve().name
        try:
            analyses[name] = read(folder)
        except BadInput as error:
            unreadable.append(Played(name, "excluded", str(error), {}))
        else:
            copies.add(analyses[name])
    objections = copies.objections()
    for name, analysis in analyses.items():
        if analysis.match in objections:
            analyses[name] = replace(analysis, objections=[*analysis.objections, objections[analysis.match]])
    judged = [_judged(name, it, {role: seat.name for role, seat in it.seats.items()}) for name, it in analyses.items()]
    return judged + unreadable


def played_in_study(study: Study, read: Reader) -> list[Played]:
    """The plan's matches, and those that had begun when a change took them out of it."""
    planned = {fixture.id for fixture in study.plan.fixtures}
    matches = [
        _fixture_played(study, fixture, plan.venues[fixture.venue], read, fixture.id in planned)
        for fixture, plan in study.fixtures_ever().values()
        if fixture.id in planned or study.has_begun(fixture)
    ]
    return list(_named_alike(matches))


def in_whole_rotations(matches: Sequence[Played]) -> list[Counted]:
    """A rotation in part has not put its players in every seat, and lacks its longest games, so it is not yet rated."""

    def rotation(match: Played) -> object:
        fixture = match.fixture
        return (fixture.venue, fixture.arm, fixture.block, fixture.lineup) if fixture else match.name

    open_ones = {rotation(match) for match in matches if match.standing in ("unfinished", "waiting")}
    return [match for match in matches if isinstance(match, Counted) and rotation(match) not in open_ones]


def attendance(matches: Iterable[Played]) -> list[Attendance]:
    counts = Counter((name, match.arm, match.standing) for match in matches for name in set(match.players.values()))
    rows: dict[tuple[str, str | None], Attendance] = {}
    for (name, arm, standing), number in counts.items():
        setattr(rows.setdefault((name, arm), Attendance(name, arm)), standing, number)
    return sorted(rows.values(), key=lambda row: (row.player, row.arm or ""))


def _judged(name: str, analysis: MatchAnalysis, players: dict[str, str], fixture: Fixture | None = None) -> Played:
    if analysis.admissible:
        return Counted(name, "counted", "", players, analysis, fixture)
    faults = [objection.text for objection in analysis.objections if objection.code != "unfinished"]
    if faults:
        return Played(name, "excluded", " ".join(faults), players, analysis, fixture)
    return Played(name, "unfinished", analysis.reason, players, analysis, fixture)


def _fixture_played(study: Study, fixture: Fixture, venue: Venue, read: Reader, planned: bool) -> Played:
    folder, settled = study.folder_of(fixture), study.settled.get(fixture.id)
    finished = settled is not None and settled.status == "finished"

    def unread(standing: Standing, reason: str) -> Played:
        return Played(fixture.id, standing, reason, fixture.seats, None, fixture)

    if not study.has_begun(fixture):
        if finished:
            return unread("excluded", "It was played, and its record is gone.")
        return unread("unfinished", settled.reason) if settled else unread("waiting", "")
    try:
        analysis = read(folder)
    except BadInput as error:
        return unread("excluded", str(error))
    terms = analysis.game, analysis.rules, analysis.seed, set(analysis.seats), bool(analysis.position)
    if terms != (venue.game, venue.rules, fixture.seed, set(fixture.seats), bool(venue.fork)):
        return unread("excluded", "Its record is not the match that was planned.")

    objections = list(analysis.objections)
    if not planned:
        objections.append(Remark("dropped", "It had begun when a change took it out of the plan."))
    if settled and finished and settled.head not in ("", analysis.head):
        objections.append(Remark("changed", "Its record has changed since the study finished it."))
    reason = settled.reason if settled and settled.status == "failed" else analysis.reason
    # A study's position has a leaderboard of its own, so the names need not say it.
    seats = {
        role: replace(it, name=it.name.removesuffix(f" {analysis.position}")) for role, it in analysis.seats.items()
    }
    players = {role: _rated_name(study, fixture.seats[role], seat) for role, seat in seats.items()}
    return _judged(fixture.id, replace(analysis, objections=objections, reason=reason), players, fixture)


def _rated_name(study: Study, entrant: str, seat: SeatAnalysis) -> str:
    """The study's name for a player, with the options that make it another player, which an arm may have set."""
    options = study.plan.entrants[entrant].options if entrant in study.plan.entrants else {}
    unnamed = entrant.startswith(f"{seat.player} (") and options.keys() <= _IN_A_NAME
    return seat.name if unnamed else entrant + seat.name.removeprefix(seat.player)


def _named_alike(matches: Sequence[Played]) -> Iterator[Played]:
    """A match with no record is put down to the players that its entrants were in the same arm's other matches."""
    known = {
        (match.arm, match.fixture.seats[role]): name
        for match in matches
        if match.analysis and match.fixture
        for role, name in match.players.items()
    }
    for match in matches:
        if match.analysis:
            yield match
        else:
            players = {role: known.get((match.arm, entrant), entrant) for role, entrant in match.players.items()}
            yield Played(match.name, match.standing, match.reason, players, None, match.fixture)
