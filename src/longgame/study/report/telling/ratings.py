"""A leaderboard in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from longgame.analysis.profile import DIMENSIONS
from longgame.analysis.wording import titled
from longgame.core.text import counted, dollars, series
from longgame.study.report.leaderboard import ANCHOR, SETTLED_AT, Leaderboard, Rating
from longgame.study.report.telling.parts import Detail, Part, Picture, Section, Table, Words

_MOST_IN_A_GRID = 16


def leaderboard_section(board: Leaderboard) -> Section:
    title = ", ".join([board.game.capitalize(), f"rules {board.rules}", *(" ".join(it) for it in board.only.items())])
    return Section(f"Leaderboard: {title}", list(_parts(board)))


def interval(rating: Rating) -> str:
    if rating.anchor:
        return "anchor"
    if rating.low is None:
        return "unknown" if rating.high is None else f"up to {rating.high:.0f}"
    return f"{rating.low:.0f} or more" if rating.high is None else f"{rating.low:.0f} to {rating.high:.0f}"


def _parts(board: Leaderboard) -> Iterator[Part]:
    yield Words(f"{counted(board.matches, 'match', 'matches')} in {counted(board.blocks, 'seed block')}.")
    groups = [list(group) for _, group in groupby(board.ratings, lambda rating: rating.group)]
    if len(groups) > 1:
        text = f"The players form {len(groups)} groups that never met. Ratings compare only within a group."
        yield Words(text, "notice")
    for group in groups:
        yield _table(group)
        yield from _order(group)
        yield Picture(
            "Ratings with their 95% intervals. Bots are grey, and an arrow has no limit.", replace(board, ratings=group)
        )
        if len(group) <= _MOST_IN_A_GRID:
            yield Detail("Head to head", list(_head_to_head(group)))
    if board.unrated:
        yield Words(f"Not rated, for want of another player to meet: {series(board.unrated)}.")
    if notes := list(_notes(board)):
        yield Words(" ".join(notes), "faint")


def _table(group: Sequence[Rating]) -> Table:
    axes = [axis for axis in DIMENSIONS if any(axis in rating.profile for rating in group)]
    heads = ["player", "rating", "95% interval", "matches", "wins", "cost a game"]
    rows = [
        [
            rating.name,
            f"{rating.rating:.0f}{'?' if rating.provisional and not rating.anchor else ''}",
            interval(rating),
            f"{rating.matches:,}",
            f"{rating.wins:.0%}",
            "unknown" if rating.cost is None else dollars(rating.cost),
            *(
                f"{rating.profile[axis].value:.0f}{'*' * (axis in rating.model_labelled)}"
                if axis in rating.profile
                else "-"
                for axis in axes
            ),
        ]
        for rating in group
    ]
    return Table([*heads, *(titled(axis).lower() for axis in axes)], rows, aside=len(heads) if axes else None)


def _order(group: Sequence[Rating]) -> Iterator[Words]:
    close = [f"{a.name} from {b.name}" for a, b in pairwise(group) if not a.stands_clear]
    if not close:
        yield Words("Each player is clearly above the next.")
    elif len(close) == len(group) - 1:
        yield Words("No player is clearly above the next.")
    else:
        yield Words(f"These results do not separate {series(close)}.")


def _head_to_head(group: Sequence[Rating]) -> Iterator[Part]:
    def share(rating: Rating, other: Rating) -> str:
        meeting = rating.against.get(other.name)
        return f"{meeting.above / meeting.compared:.0%} of {meeting.compared:,.0f}" if meeting else ""

    yield Words("How often the row's seats finished above the column's, with half for a tie.", "faint")
    yield Table(["", *(r.name for r in group)], [[r.name, *(share(r, other) for other in group)] for r in group])


def _notes(board: Leaderboard) -> Iterator[str]:
    if not board.ratings:
        return
    anchors = series(rating.name for rating in board.ratings if rating.anchor)
    yield f"The scale is Elo's, with {anchors} at {ANCHOR}."
    if any(rating.provisional and not rating.anchor for rating in board.ratings):
        yield f"? is provisional: it rests on fewer than {SETTLED_AT} seed blocks."
    if any(not rating.anchor and None in (rating.low, rating.high) for rating in board.ratings):
        yield "An interval is open where a side never lost or never won, and one block gives none."
    yield "After the cost comes the behaviour profile, from 0 to 100 with more the better; - is not measured."
    if any(rating.model_labelled for rating in board.ratings):
        yield "* is model-labelled."
    if board.pooled:
        yield f"The matches differ in {series(board.pooled)}: --by {board.pooled[0]} rates them apart."
