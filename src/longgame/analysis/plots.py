"""Plots as inline SVG, whose ink follows the page's light or dark text."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from io import StringIO
from itertools import cycle
from threading import RLock
from typing import Any

from markupsafe import Markup
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from longgame.core.text import printable

COLOURS = ("#3d8fd1", "#e08a2e", "#35a57c", "#d9574f", "#9a76cf", "#b39b2e", "#d76fae", "#7c8b99")
"""Told apart on light and dark ground."""

INK = "#010203"
"""Stands for the colour of the page's text."""

Point = tuple[float, float | None, float | None]
"""A value, and the ends of its interval if it has one."""

_MARKERS = "osD^v<>"
_LONGEST_NAME = 44
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "longgame",
    "savefig.dpi": 160,
    "text.parse_math": False,  # Names may have dollar signs in them.
    "font.size": 9,
    "figure.facecolor": "none",
    "axes.facecolor": "none",
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.axisbelow": True,
    "axes.linewidth": 0.4,
    "grid.alpha": 0.12,
    "legend.frameon": False,
    "lines.linewidth": 1.5,
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "axes.spines.left"], False),
    **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 0),
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], INK),
    "grid.color": INK,
}

_drawing = RLock()
"""Matplotlib's style is global, and a server draws in several threads."""
_rename: ContextVar[Callable[[str], str]] = ContextVar("rename", default=str)


@contextmanager
def figure(width: float, height: float) -> Iterator[Figure]:
    """A figure of that many inches, to be drawn on and passed to `svg` inside the block. A page is 10.5 wide."""
    with _drawing, style.context(_STYLE, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text, with its own fonts.
        yield Figure(figsize=(width, height), layout="constrained")


def svg(drawn: Figure, description: str) -> Markup:
    """`description` is read out to those who cannot see the plot."""
    written = StringIO()
    drawn.savefig(written, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    body = written.getvalue().partition("<svg")[2].replace(INK, "currentColor")
    # Every plot names its groups alike, and a page may have each id once.
    body = re.sub(r'<g id="[^"]*"', "<g", printable(body))
    return Markup('<svg class="plot" role="img" aria-label="{}"').format(description) + Markup(body)


@contextmanager
def renaming(rename: Callable[[str], str]) -> Iterator[None]:
    """Plots that are drawn inside the block show names this way. Once shortened, a name cannot be recognised."""
    token = _rename.set(rename)
    try:
        yield
    finally:
        _rename.reset(token)


def label(name: str) -> str:
    """A name that leaves room for the plot, and that a legend will not take for one to hide."""
    name = " ".join(_rename.get()(name).split()).lstrip("_")
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def profile_plot(axes: Sequence[str], players: Mapping[str, Mapping[str, Point]], description: str) -> Markup:
    """A row from 0 to 100 for each axis, with a mark for each player that has a value there."""
    height = 0.6 + len(axes) * (0.22 + 0.075 * len(players))
    with figure(10, max(height, 0.3 + 0.21 * len(players))) as drawn:
        plot = drawn.subplots()
        for index, (name, colour, marker) in enumerate(zip(players, cycle(COLOURS), cycle(_MARKERS))):
            shift = 0.7 * ((index + 0.5) / len(players) - 0.5)
            points = {place + shift: players[name][row] for place, row in enumerate(axes) if row in players[name]}
            for place, (_, low, high) in points.items():
                if low is not None and high is not None:
                    plot.plot([low, high], [place, place], color=colour, alpha=0.55, solid_capstyle="round")
            values = [point[0] for point in points.values()]
            plot.plot(values, list(points), marker, color=colour, markersize=5, label=label(name))
        for place in range(0, len(axes), 2):
            plot.axhspan(place - 0.5, place + 0.5, color=INK, alpha=0.04, linewidth=0)
        plot.set_yticks(range(len(axes)), map(label, axes))
        plot.set(ylim=(max(len(axes), 1) - 0.5, -0.5), xlim=(-2, 102))
        plot.grid(axis="x")
        drawn.legend(loc="outside right upper")
        return svg(drawn, description)
