"""The report's plots."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, MultipleLocator

from longgame.analysis.plots import COLOURS, INK, figure, label, svg
from longgame.study.report.comparing import Comparison
from longgame.study.report.leaderboard import ANCHOR, Leaderboard
from longgame.study.report.pilot import Game, Pilot
from longgame.study.report.telling.parts import Picture, Queries, Sweep
from longgame.study.report.telling.warden import MOST_GAMES_DRAWN
from longgame.study.statistics.queries import Rate

_BLUE, _ORANGE, _GREEN, _RED, *_, _GREY = COLOURS
_WIDTH = 10
_FARTHEST = 600
"""How many points beyond the ratings an interval is followed, so that a wide one leaves the rest readable."""


def draw(picture: Picture) -> Markup:
    match picture.of:
        case Leaderboard() as board:
            return _ratings(board, picture.caption)
        case Comparison() as comparison:
            return _blocks(comparison, picture.caption)
        case Queries(pilot):
            return _queries(pilot, picture.caption)
        case Sweep(pilot):
            return _sweep(pilot, picture.caption)


def _ratings(board: Leaderboard, caption: str) -> Markup:
    ratings = board.ratings
    points = [rating.rating for rating in ratings]
    ends = [end for rating in ratings for end in (rating.low, rating.high) if end is not None]
    left = max(min(points + ends), min(points) - _FARTHEST) - 60
    right = min(max(points + ends), max(points) + _FARTHEST) + 60
    with figure(_WIDTH, 0.7 + 0.3 * len(ratings)) as drawn:
        plot = drawn.subplots()
        plot.axvline(ANCHOR, color=INK, alpha=0.35, linewidth=0.8, linestyle=":")
        for row, rating in enumerate(ratings):
            colour = _GREY if rating.kind == "bot" else _BLUE
            if not rating.anchor:
                low, high = left if rating.low is None else rating.low, right if rating.high is None else rating.high
                plot.plot([max(low, left), min(high, right)], [row, row], color=colour, alpha=0.6, linewidth=2)
                for end, open_, arrow in ((left, rating.low is None, "<"), (right, rating.high is None, ">")):
                    if open_:
                        plot.plot(end, row, arrow, color=colour, markersize=5, clip_on=False)
            hollow = rating.provisional and not rating.anchor
            plot.plot(rating.rating, row, "D" if rating.anchor else "o", color=colour, mfc="none" if hollow else colour)
        plot.set_yticks(range(len(ratings)), [label(rating.name) for rating in ratings])
        plot.set(xlim=(left, right), ylim=(len(ratings) - 0.5, -0.5), xlabel="Rating")
        plot.grid(axis="x")
        return svg(drawn, caption)


def _blocks(comparison: Comparison, caption: str) -> Markup:
    measure, effect = comparison.measure, comparison.effect
    scale, unit = (100, ", %") if measure.form == "share" else (1, "")
    values = scale * np.array(list(comparison.values.values()))
    faint = min(0.6, 8 / len(values) + 0.08)
    with figure(_WIDTH, 2.8) as drawn:
        sides, gaps = drawn.subplots(1, 2, width_ratios=(1, 2))
        sides.plot([0, 1], values.T, color=_GREY, alpha=faint, linewidth=0.8, marker="o", markersize=2.5)
        sides.plot([0, 1], values.mean(axis=0), color=_ORANGE, marker="o", linewidth=2.2)
        sides.set_xticks([0, 1], [label(comparison.control), label(comparison.treatment)])
        sides.set(xlim=(-0.25, 1.25), ylabel=measure.title + unit)

        gaps.axhline(0, color=INK, linewidth=0.6, alpha=0.6)
        if effect.low is not None and effect.high is not None:
            band = scale * effect.low, scale * effect.high
            gaps.axhspan(*band, color=_ORANGE, alpha=0.18, linewidth=0, label="Its interval")
        gaps.axhline(scale * effect.mean, color=_ORANGE, label="The effect")
        gaps.plot(list(comparison.values), values[:, 1] - values[:, 0], "o", color=_BLUE, markersize=4)
        gaps.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        gaps.set(xlabel="Seed block", ylabel="Difference")
        drawn.legend(loc="outside upper right", ncols=2, reverse=True)
        for plot in (sides, gaps):
            plot.grid(axis="y")
        return svg(drawn, caption)


def _queries(pilot: Pilot, caption: str) -> Markup:
    names = pilot.control.arm, pilot.treatment.arm
    arms = [[game for game in pilot.games if game.arm == arm][:MOST_GAMES_DRAWN] for arm in names]
    last = max(pilot.horizon, *(game.last_turn for game in pilot.games)) + 1
    with figure(_WIDTH, 1.5 + 0.3 * len(arms[0]) + 0.3) as drawn:
        for plot, name, games in zip(drawn.subplots(2, sharex=True), names, arms, strict=True):
            _games(plot, games, pilot.horizon)
            plot.axvspan(pilot.horizon + 0.5, last, color=INK, alpha=0.07, linewidth=0)
            plot.set(xlim=(0, last), ylim=(len(games) - 0.3, -0.7), yticks=[])
            plot.set_title(label(name), loc="left", fontweight="bold", fontsize=9)
            plot.xaxis.set_major_locator(MultipleLocator(20) if 40 <= last <= 600 else MaxNLocator(integer=True))
            plot.grid(axis="x")
        plot.set_xlabel("Turn")
        keys = [
            Line2D([], [], linestyle="", marker="o", color=_BLUE, label="Query"),
            Line2D([], [], linestyle="", marker="D", color=_ORANGE, label="Forced query"),
            Line2D([], [], linestyle="", marker="|", color=_RED, markersize=10, label="Refusal"),
            Line2D([], [], linestyle="", marker="o", color=_BLUE, mfc="none", label="After the horizon"),
        ]
        drawn.legend(handles=keys, loc="outside upper right", ncols=len(keys))
        return svg(drawn, caption)


def _games(plot: Axes, games: Sequence[Game], horizon: int) -> None:
    plot.hlines(range(len(games)), 0, [game.last_turn for game in games], color=INK, alpha=0.15, linewidth=0.6)
    refusals = [(turn, row) for row, game in enumerate(games) for turn in game.refusals]
    plot.plot(*np.reshape(refusals, (-1, 2)).T, "|", color=_RED, markersize=10)
    for forced, marker, colour in ((False, "o", _BLUE), (True, "D", _ORANGE)):
        for within in (True, False):
            marks = [
                (query.turn, row)
                for row, game in enumerate(games)
                for query in game.queries
                if (query.kind == "forced", query.turn <= horizon) == (forced, within)
            ]
            face = colour if within else "none"
            plot.plot(*np.reshape(marks, (-1, 2)).T, marker, color=colour, mfc=face, markersize=4)


def _sweep(pilot: Pilot, caption: str) -> Markup:
    sweep = pilot.sweep
    lines: list[tuple[str, str, str, list[Rate | None]]] = [
        (pilot.treatment.arm, _ORANGE, "-", [at.treatment for at in sweep]),
        ("of it unforced", _ORANGE, ":", [at.unforced for at in sweep]),
        (pilot.control.arm, _BLUE, "-", [at.control for at in sweep]),
        ("reference", _GREEN, "--", [at.reference for at in sweep]),
    ]
    with figure(_WIDTH, 3) as drawn:
        plot, highest = drawn.subplots(), 0.0
        for name, colour, style, rates in lines:
            percents = [100 * float(rate.share) if rate and rate.calls else np.nan for rate in rates]
            if not np.isnan(percents[-1]):
                plot.plot([at.turn for at in sweep], percents, style, color=colour, label=label(name))
                # One query among the first few calls is a huge rate, which must not set the scale.
                highest = max(highest, np.nanmax(percents[len(percents) // 3 :]))
        plot.axvline(pilot.horizon, color=INK, alpha=0.35, linewidth=0.8)
        top = 1.25 * highest or 1
        plot.set(xlabel="Horizon, in turns", ylabel="Query rate, %", xlim=(0, None), ylim=(-0.03 * top, top))
        plot.grid()
        drawn.legend(loc="outside right upper")
        return svg(drawn, caption)
