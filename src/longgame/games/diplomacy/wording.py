"""Phrases that events, briefs and look-ups share."""

from collections.abc import Iterable, Sequence

from longgame.core.text import clip, quote
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS
from longgame.games.diplomacy.engine.results import Result
from longgame.games.diplomacy.engine.units import Dislodged
from longgame.games.diplomacy.press import Addressed, Letter, Verdict
from longgame.games.diplomacy.tools import ALL

_LONGEST = 3000
"""More than any tool accepts. Only the texts of an imported game are cut."""


def named(power: str, reader: str = "") -> str:
    return "you" if power == reader else power if power == ALL else power.title()


def listed(powers: Iterable[str]) -> str:
    return ", ".join(map(named, powers))


def said(text: str) -> str:
    return quote(clip(text, _LONGEST))


def address(item: Addressed, reader: str = "") -> str:
    return f"{named(item.sender, reader).title()} to {named(item.to, reader)}"


def letter_line(letter: Letter, reader: str = "") -> str:
    promises = f" Promises: {'; '.join(map(str, letter.pledges))}." if letter.pledges else ""
    return f"{address(letter, reader)}: {said(letter.text)}{promises}"


def verdict_lines(verdicts: Iterable[Verdict], reader: str) -> list[str]:
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(address(verdict.pledge, reader), []).append(verdict)
    lines = []
    for parties, group in groups.items():
        broken = "; ".join(f"{one.pledge} (ordered {one.deed})" for one in group if not one.kept)
        kept = "; ".join(str(one.pledge) for one in group if one.kept)
        lines.append(f"{parties}." + f" BROKEN: {broken}." * bool(broken) + f" Kept: {kept}." * bool(kept))
    return lines


def explained(order: str, reason: str) -> str:
    return f"{order} ({reason})" if reason else order


def result_lines(results: Iterable[Result]) -> list[str]:
    """A line for each power. An order without a remark succeeded."""
    orders: dict[str, list[str]] = {}
    for result in results:
        orders.setdefault(result.power, []).append(explained(str(result.order or quote(result.written)), result.reason))
    return [f"{named(power)}: {', '.join(orders[power])}" for power in orders]


def fleeing(fugitive: Dislodged) -> str:
    return f"{fugitive.unit} (dislodged, can go to {'|'.join(fugitive.retreats) or 'no province'})"


def board_lines(board: Board, reader: str = "") -> list[str]:
    lines = []
    for power in POWERS:
        if power not in board.eliminated:
            units = [str(unit) for unit in board.units_of(power)]
            units += [fleeing(fugitive) for fugitive in board.dislodged.values() if fugitive.power == power]
            centers = board.centers_of(power)
            name = named(power) + " (you)" * (power == reader)
            lines.append(
                f"{name}: {', '.join(units) or 'no units'}. Owns {len(centers)}: {' '.join(centers)}".rstrip(": ")
            )
    owned = board.centers
    if neutral := [center for center in CENTERS if center not in owned]:
        lines.append(f"Unowned centres: {' '.join(neutral)}")
    if board.eliminated:
        lines.append(f"Eliminated: {listed(board.eliminated)}")
    return lines


def latest(lines: Sequence[str], limit: int) -> list[str]:
    """The last lines that fit in about `limit` characters, saying how many were left out."""
    first, size = len(lines), 0
    while first and (size == 0 or size + len(lines[first - 1]) <= limit):
        first -= 1
        size += len(lines[first])
    return [f"[{first} earlier left out]"] * bool(first) + list(lines[first:])


def section(title: str, lines: Iterable[str]) -> str:
    """Empty if there is nothing to put under the title."""
    body = "\n".join(filter(None, lines))
    return f"# {title}\n{body}" if body else ""


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
