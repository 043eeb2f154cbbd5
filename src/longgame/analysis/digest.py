"""Chooses and arranges what a reader is shown of an analysis, for the terminal and the report alike."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from longgame.analysis.catalogue import headline_of, measures_of
from longgame.analysis.pooling import PlayerAnalysis, Pool
from longgame.analysis.results import Judging, MatchAnalysis
from longgame.analysis.whole import Analysis
from longgame.core.measures import Finding, Measure
from longgame.record.sheet import Remark

_TONES = ("bad", "good", "neutral")


class Example(NamedTuple):
    finding: Finding
    match: str
    player: str
    by_bot: bool


@dataclass
class Kind:
    """One kind of finding in one game: how many each column has, and those most worth reading."""

    name: str
    counts: Counter[str] = field(default_factory=Counter)
    examples: list[Example] = field(default_factory=list)


class Topic(NamedTuple):
    """`measures` have a figure for some column. The rest are in `missing`, by the reason."""

    title: str
    measures: list[Measure]
    missing: dict[str, list[Measure]]
    columns: list[PlayerAnalysis]
    """Those that have a figure for any of the measures."""

    @property
    def is_profile(self) -> bool:
        """A topic that has nothing but scores is a profile of the game's own."""
        return len(self.measures) > 1 and all(measure.form == "score" for measure in self.measures)


def headline(game: str, columns: list[PlayerAnalysis]) -> Topic:
    return _topic("Headline measures", headline_of(game), game, columns)


def topics(game: str, columns: list[PlayerAnalysis]) -> list[Topic]:
    grouped = groupby(measures_of(game).values(), lambda measure: measure.topic)
    return [_topic(title, measures, game, columns) for title, measures in grouped]


def _topic(title: str, measures: Iterable[Measure], game: str, columns: list[PlayerAnalysis]) -> Topic:
    topic = Topic(title, [], {}, [])
    playing = [column for column in columns if game in column.games]
    for measure in measures:
        if any(measure.name in column.games[game] for column in playing):
            topic.measures.append(measure)
        elif reasons := gaps(game, measure, playing):
            topic.missing.setdefault(next(iter(reasons)), []).append(measure)
    topic.columns.extend(c for c in playing if any(measure.name in c.games[game] for measure in topic.measures))
    return topic


def gaps(game: str, measure: Measure, columns: list[PlayerAnalysis]) -> dict[str, list[str]]:
    """The columns that have no figure for a measure, by the reason."""
    names: dict[str, list[str]] = {}
    for column in columns:
        if because := column.not_measured[game].get(measure.name):
            names.setdefault(because, []).append(column.player)
    return names


class Digest:
    """`columns` are the seats of a lone match, whether or not it counts, and otherwise the pooled players."""

    def __init__(self, analysis: Analysis, examples: int) -> None:
        self.analysis = analysis
        self.only = analysis.matches[0] if len(analysis.matches) == 1 else None
        self.columns = _seats(self.only) if self.only else analysis.players
        self.games: Counter[str] = Counter()
        """The matches of each game that the columns are made of."""
        self.admissible = 0
        self.objections: dict[str, list[tuple[str, Remark]]] = {}
        self.marks: dict[str, list[tuple[str, Remark]]] = {}
        self.judging: Judging | None = None
        self._examples = examples
        self._kinds: dict[str, dict[str, Kind]] = {}
        self._rules: dict[str, set[int]] = {}
        for match in analysis.matches:
            self._take(match)

    def shows(self, match: MatchAnalysis) -> bool:
        return match.admissible or self.analysis.inadmissible or self.only is not None

    def kinds(self, game: str) -> list[Kind]:
        """What went wrong first, and what players did before what bots did."""

        def order(kind: Kind) -> tuple[bool, int, str]:
            return kind.examples[0].by_bot, _TONES.index(kind.examples[0].finding.tone), kind.name

        return sorted(self._kinds.get(game, {}).values(), key=order)

    @property
    def mixed_rules(self) -> list[str]:
        """The games whose pooled matches were played under more than one version of the rules."""
        return [game for game, versions in self._rules.items() if len(versions) > 1]

    def _take(self, match: MatchAnalysis) -> None:
        self.admissible += match.admissible
        marks = match.marks if self.shows(match) else []
        for by_code, remarks in [(self.objections, match.objections), (self.marks, marks)]:
            for remark in remarks:
                by_code.setdefault(remark.code, []).append((match.match, remark))
        if work := match.judging:
            self.judging = total = self.judging or Judging(work.judge)
            for name in ("requests", "answered", "labels", "dropped"):
                setattr(total, name, getattr(total, name) + getattr(work, name))
        if self.shows(match):
            self.games[match.game] += 1
            self._rules.setdefault(match.game, set()).add(match.rules)
            self._take_findings(match)

    def _take_findings(self, match: MatchAnalysis) -> None:
        kinds = self._kinds.setdefault(match.game, {})
        roles = focus(match) if self.only else match.seats
        for finding in (finding for finding in match.findings if finding.role in roles):
            seat = match.seats[finding.role]
            kind = kinds.get(finding.kind) or kinds.setdefault(finding.kind, Kind(finding.kind))
            kind.counts[seat.role if self.only else seat.name] += 1
            kind.examples.append(Example(finding, match.match, seat.name, seat.kind == "bot"))
        for kind in kinds.values():
            kind.examples.sort(key=lambda example: (example.by_bot, -example.finding.weight))
            del kind.examples[self._examples :]


def focus(match: MatchAnalysis) -> list[str]:
    """The roles to show, best first. Bots are of interest only where nobody else plays."""
    return [seat.role for seat in match.ranked if seat.kind != "bot"] or [seat.role for seat in match.ranked]


def _seats(match: MatchAnalysis) -> list[PlayerAnalysis]:
    pool = Pool()
    pool.add(match, {role: role for role in match.seats})
    by_role = {seat.player: seat for seat in pool.players()}
    return [by_role[role] for role in focus(match)]
