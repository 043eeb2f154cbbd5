"""The HTML report of an analysis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from longgame.analysis import wording
from longgame.analysis.digest import Digest, Topic, topics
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
_MOST_MATCHES = 500
_MOST_IN_A_PLOT = 8


class Picture(NamedTuple):
    caption: str
    plot: Markup


def render_report(analysis: Analysis) -> str:
    digest = Digest(analysis, _EXAMPLES)
    only = digest.only
    focus = [finding for finding in only.findings if finding.role in _focus(only)] if only else []
    return render(
        "report.html",
        analysis=analysis,
        digest=digest,
        only=only,
        wording=wording,
        dimensions=DIMENSIONS,
        profiles=profiles_plot(digest.columns),
        topics=topics,
        scores_plot=scores_plot,
        pictures={game: list(islice(_pictures(digest, game), _MOST_PICTURES)) for game in digest.games},
        timeline=timeline_plot(focus, only.turns) if only and focus else None,
        focus=_focus(only) if only else [],
        evidence=_evidence(digest),
        listed=(match.brief() for match in islice(analysis.matches, _MOST_MATCHES)),
        most_listed=_MOST_MATCHES,
    )


def profiles_plot(players: Sequence[PlayerAnalysis]) -> Markup | None:
    shown = players[:_MOST_IN_A_PLOT]
    axes = [wording.titled(axis) for axis in DIMENSIONS if any(axis in player.profile for player in shown)]
    points = {p.player: {wording.titled(axis): _point(value) for axis, value in p.profile.items()} for p in shown}
    return profile_plot(axes, points, "Each player's profile") if axes else None


def scores_plot(game: str, topic: Topic, players: Sequence[PlayerAnalysis]) -> Markup | None:
    """A topic that has nothing but scores is a profile of the game's own."""
    if len(topic.measures) < 2 or any(measure.form != "score" for measure in topic.measures):
        return None
    points = {
        player.player: {
            m.title: _point(player.games[game][m.name]) for m in topic.measures if m.name in player.games[game]
        }
        for player in players
    }
    shown = dict([(name, row) for name, row in points.items() if row][:_MOST_IN_A_PLOT])
    return profile_plot([measure.title for measure in topic.measures], shown, topic.title)


def _point(estimate: Estimate) -> Point:
    return estimate.value, estimate.low, estimate.high


def _focus(match: MatchAnalysis) -> list[str]:
    """Bots are of interest only where nobody else plays."""
    return [role for role, seat in match.seats.items() if seat.kind != "bot"] or list(match.seats)


def _pictures(digest: Digest, game: str) -> Iterator[Picture]:
    for match in digest.analysis.matches:
        if match.game != game or not digest.shows(match):
            continue
        where = "" if digest.only else f" · {Path(match.match).name}"
        roles = [column.player for column in digest.columns] if digest.only else list(match.seats)
        for role in (None, *_focus(match)):
            whose = f" · {match.seats[role].name} as {role}" if role else ""
            for tiles in (tiles for tiles in match.maps if tiles.role == role):
                yield Picture(f"{tiles.title}{whose}{where}. Grey land never came up.", map_plot(tiles))
            for chart in (chart for chart in match.charts if chart.role == role):
                yield Picture(f"{chart.title}{whose}{where}", chart_plot(chart, roles))


def _evidence(digest: Digest) -> dict[str, dict[int, Excerpt]]:
    lines: defaultdict[str, set[int]] = defaultdict(set)
    for game in digest.games:
        for kind in digest.kinds(game):
            for example in kind.examples:
                lines[example.match].update(example.finding.at)
    return {match: excerpts(Path(match), wanted) for match, wanted in lines.items()}
