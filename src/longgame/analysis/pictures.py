"""Draws what examiners found: series over the turns, maps of attention, and when findings fell."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, repeat
from math import sqrt

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from longgame.analysis.plots import COLOURS, INK, figure, label, svg
from longgame.analysis.wording import titled
from longgame.core.measures import Chart, Finding, TileMap

_ROW = sqrt(3) / 2
_HEX = [(0, 1), (_ROW, 0.5), (_ROW, -0.5), (0, -1), (-_ROW, -0.5), (-_ROW, 0.5)]
_HEAT = LinearSegmentedColormap.from_list("heat", ["#5b8fb9", "#e9c46a", "#e2762f", "#c22f3d"])
_TONES = {"bad": COLOURS[3], "good": COLOURS[2], "neutral": COLOURS[0]}


def chart_plot(chart: Chart, roles: Sequence[str]) -> Markup:
    """A line that is named after a role has that role's colour in every plot."""
    heights = [height for height in (2.3 * bool(chart.lines), 0.2 * len(chart.marks)) if height] or [1]
    with figure(6.4, 0.5 + sum(heights)) as drawn:
        plots = drawn.subplots(len(heights), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
        colours = dict(zip(roles, cycle(COLOURS))) if set(chart.lines) <= set(roles) else {}
        for name, points in chart.lines.items():
            turns, values = [turn for turn, _ in points], [value for _, value in points]
            width = 2.6 if name == chart.role else 1.3
            marker = "o" if len(points) == 1 else ""
            plots[0].plot(turns, values, marker=marker, color=colours.get(name), linewidth=width, label=label(name))
        if chart.lines:
            plots[0].set_ylabel(chart.unit)
            plots[0].grid(axis="y")
            plots[0].yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            drawn.legend(loc="outside right upper", handlelength=1.2)
        if chart.marks:
            _rug(plots[-1], chart.marks, repeat(INK))
        _turn_axis(plots[-1])
        return svg(drawn, chart.title)


def timeline_plot(findings: Sequence[Finding], turns: int) -> Markup:
    rows: dict[str, list[int]] = {}
    colours: dict[str, str] = {}
    for finding in sorted(findings, key=lambda finding: (list(_TONES).index(finding.tone), finding.kind)):
        rows.setdefault(titled(finding.kind), []).append(finding.turn)
        colours.setdefault(titled(finding.kind), _TONES[finding.tone])
    with figure(10, 0.6 + 0.22 * len(rows)) as drawn:
        plot = drawn.subplots()
        _rug(plot, rows, colours.values())
        plot.set_xlim(0, turns + 1)
        _turn_axis(plot)
        return svg(drawn, "The turns of each kind of finding")


def _rug(plot: Axes, rows: Mapping[str, Sequence[int]], colours: Iterable[str]) -> None:
    for place, (turns, colour) in enumerate(zip(rows.values(), colours, strict=False)):
        distinct = sorted(set(turns))
        plot.plot(distinct, [place] * len(distinct), "|", color=colour, markersize=9, markeredgewidth=1.8)
    plot.set_yticks(range(len(rows)), map(label, rows))
    plot.set_ylim(len(rows) - 0.5, -0.5)
    plot.grid(axis="y")


def _turn_axis(plot: Axes) -> None:
    plot.set_xlabel("turn")
    plot.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def map_plot(tiles: TileMap) -> Markup:
    counts = {(tile.x, tile.y): total for tile in tiles.tiles if (total := sum(tile.counts.values()))}
    heat = ScalarMappable(LogNorm(1, max([10, *counts.values()])), _HEAT)
    with figure(6.4, min(7, 0.3 + 5.6 * _ROW * tiles.height / max(tiles.width, 1))) as drawn:
        plot = drawn.subplots()
        unseen = [_hex(x, y) for x, y in tiles.land if (x, y) not in counts]
        # Thousands of hexes are far smaller as one picture than as shapes.
        plot.add_collection(PolyCollection(unseen, color="#8893a0", alpha=0.3, linewidth=0, rasterized=True))
        seen = [_hex(x, y) for x, y in counts]
        shades = heat.to_rgba(np.array(list(counts.values())))
        plot.add_collection(PolyCollection(seen, facecolor=shades, linewidth=0, rasterized=True))
        places = [_centre(x, y) for x, y, _ in tiles.places]
        plot.plot([x for x, _ in places], [y for _, y in places], "o", color=INK, markersize=3)
        rows = (-1, _ROW * tiles.height)
        plot.set(xlim=(-1, tiles.width + 0.5), ylim=rows if tiles.rows_up else rows[::-1], aspect="equal")
        plot.set_axis_off()
        scale = drawn.colorbar(heat, ax=plot, shrink=0.6, ticks=LogLocator(), format="{x:,.0f}", label="times")
        scale.ax.yaxis.set_minor_locator(NullLocator())
        scale.ax.set_frame_on(False)
        return svg(drawn, tiles.title)


def _centre(x: int, y: int) -> tuple[float, float]:
    return x + y % 2 / 2, y * _ROW


def _hex(x: int, y: int) -> list[tuple[float, float]]:
    across, up = _centre(x, y)
    return [(across + 0.55 * dx, up + 0.55 * dy) for dx, dy in _HEX]
