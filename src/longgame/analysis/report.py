"""The HTML report of an analysis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from longgame.analysis import wording
from longgame.analysis.digest import Digest, Topic, focus, gaps, headline, topics
from longgame.analysis.evidence import Excerpt, excerpts
from longgame.analysis.page import render
from longgame.analysis.pictures import chart_plot, map_plot, timeline_plot
from longgame.analysis.plots import Point, profile_plot
from longgame.analysis.pooling import PlayerAnalysis
from longgame.analysis.profile import DIMENSIONS
from longgame.analysis.results import Estimate, MatchAnalysis
from longgame.analysis.whole import Analysis

_EXAMPLES = 40
"""Of each kind of finding."""
_MOST_PICTURES = 12
"""For each game. Each takes a tenth of a second, and the tables hold the data of them all."""
_PICTURES_A_MATCH = 2
"""Where there are many."""
_MOST_MATCHES = 500
_MOST_IN_A_PLOT = 8


class Picture(NamedTuple):
    caption: str
    plot: Markup


class Replay(NamedTuple):
    """Where a site plays the one match of a report, and the name that it has there in place of its path."""

    name: str
    address: str


def render_report(analysis: Analysis, replay: Replay | None = None) -> str:
    digest = Digest(analysis, _EXAMPLES)
    only = digest.only
    findings = [finding for finding in only.findings if finding.role in focus(only)] if only else []
    return render(
        "report.html",
        analysis=analysis,
        digest=digest,
        only=only,
        replay=replay,
        captions={role: seat.name for role, seat in only.seats.items()} if only else {},
        wording=wording,
        dimensions=DIMENSIONS,
        profiles=profiles_plot(digest.columns),
        headline=headline,
        topics=topics,
        gaps=gaps,
        scores_plot=scores_plot,
        pictures={game: list(islice(_pictures(digest, game), _MOST_PICTURES)) for game in digest.games},
        timeline=timeline_plot(findings, only.turns) if only and findings else None,
        findings=len(findings),
        evidence=_evidence(digest),
        listed=(match.brief() for match in islice(analysis.matches, _MOST_MATCHES)),
        most_listed=_MOST_MATCHES,
    )


def profiles_plot(players: Sequence[PlayerAnalysis]) -> Markup | None:
    shown = players[:_MOST_IN_A_PLOT]
    axes = [wording.titled(axis) for axis in DIMENSIONS if any(axis in player.profile for player in shown)]
    points = {p.player: {wording.titled(axis): _point(value) for axis, value in p.profile.items()} for p in shown}
    return profile_plot(axes, points, "Each player's profile") if axes else None


def scores_plot(game: str, topic: Topic) -> Markup | None:
    if not topic.is_profile:
        return None
    points = {
        player.player: {
            m.title: _point(player.games[game][m.name]) for m in topic.measures if m.name in player.games[game]
        }
        for player in topic.columns[:_MOST_IN_A_PLOT]
    }
    return profile_plot([measure.title for measure in topic.measures], points, topic.title)


def _point(estimate: Estimate) -> Point:
    return estimate.value, estimate.low, estimate.high


def _pictures(digest: Digest, game: str) -> Iterator[Picture]:
    for match in digest.analysis.matches:
        if match.game == game and digest.shows(match):
            yield from islice(_pictures_of(match, named=not digest.only), None if digest.only else _PICTURES_A_MATCH)


def _pictures_of(match: MatchAnalysis, named: bool) -> Iterator[Picture]:
    """Maps come first, and a lone player's charts before those of the whole table."""
    roles = focus(match)

    def caption(title: str, role: str | None) -> str:
        return " · ".join(
            filter(None, [title, role and f"{match.seats[role].name} as {role}", named * Path(match.match).name])
        )

    for tiles in (tiles for role in roles for tiles in match.maps if tiles.role == role):
        yield Picture(caption(f"{tiles.title} (grey land never came up)", tiles.role), map_plot(tiles))
    colour_order = list(dict.fromkeys([*roles, *match.seats]))
    for role in (None, *roles) if roles[1:] else (*roles, None):
        for chart in (chart for chart in match.charts if chart.role == role):
            yield Picture(caption(chart.title, role), chart_plot(chart, colour_order))


def _evidence(digest: Digest) -> dict[str, dict[int, Excerpt]]:
    lines: defaultdict[str, set[int]] = defaultdict(set)
    for game in digest.games:
        for kind in digest.kinds(game):
            for example in kind.examples:
                lines[example.match].update(example.finding.at)
    return {match: excerpts(Path(match), wanted) for match, wanted in lines.items()}
