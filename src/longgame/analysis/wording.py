"""Figures in words, the same in the terminal and in reports."""

from longgame.analysis.results import Estimate
from longgame.core.measures import Measure
from longgame.core.text import clip, quote, series

_LONGEST_CITATION = 240


def number(value: float) -> str:
    """About three digits, and never a zero for something that is not."""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) >= 1 or not value else f"{value:.2g}" if abs(value) >= 0.0001 else "<0.0001"


def figure(measure: Measure, value: float) -> str:
    if measure.form == "share":
        return f"{number(100 * value)}%"
    return f"{value:.0f}" if measure.form == "score" else number(value)


def interval(measure: Measure | None, estimate: Estimate, form: str = "{}") -> str:
    """Empty where there is none. With no measure, it is an axis of the profile."""
    if estimate.low is None or estimate.high is None:
        return ""
    scale = 100 if measure and measure.form == "share" else 1
    low, high = scale * estimate.low, scale * estimate.high
    ends = [f"{end:,.0f}" if high - low >= 3 else number(end) for end in (low, high)]
    return form.format((" to " if low < 0 else "–").join(ends))


def basis(measure: Measure, estimate: Estimate) -> str:
    """What the figure is made of, such as `7 of 10`."""
    if measure.form == "share" and not measure.by_match:
        return f"{number(estimate.total)} of {number(estimate.count)}"
    return f"n = {number(estimate.count)}"


def named(*roles: str) -> str:
    """Roles as a sentence names them: `North America and Asia`."""
    return series(role.replace("_", " ").title() for role in roles)


def cited(words: str) -> str:
    """A player's words inside a sentence of ours."""
    return quote(clip(words.strip().removesuffix("."), _LONGEST_CITATION))


def titled(name: str) -> str:
    """`plan_dropped` as `Plan dropped`."""
    return name.replace("follow_through", "follow-through").replace("_", " ").capitalize()
