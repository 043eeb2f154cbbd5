"""Leaderboards: one for each game and version of its rules."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from longgame.analysis import Estimate, PlayerAnalysis, Pool, SeatAnalysis
from longgame.analysis.conduct import WINS
from longgame.analysis.results import SeatKind
from longgame.core.errors import BadInput, unknown
from longgame.core.measures import Dimension
from longgame.core.text import clip
from longgame.study.report.played import Counted
from longgame.study.statistics.ladder import Contest, Gap, Ladder, ladders

ANCHOR = 1000
"""The rating of the anchor."""

SETTLED_AT = 10
"""A rating that rests on fewer seed blocks is provisional."""

ARM = "arm"


class Meeting(Struct, frozen=True):
    """How often a player's seats finished above another's, with half for a tie, and how often they were compared."""

    above: float
    compared: float


class Rating(Struct, frozen=True, kw_only=True):
    """`low` and `high` are None where the results set no limit, and for the anchor, whose rating is given.

    Ratings can be compared only within a `group`, of players that matches link. `blocks` is what the link to the
    anchor is worth. `wins` and `cost` are means over the player's seats, and `cost` is in USD or None if unknown.
    """

    name: str
    player: str
    kind: SeatKind
    group: int
    rating: float
    low: float | None
    high: float | None
    anchor: bool
    provisional: bool
    blocks: float
    matches: int
    wins: float
    cost: float | None
    profile: dict[Dimension, Estimate]
    model_labelled: list[Dimension]
    over_next: Gap | None
    against: dict[str, Meeting]

    @property
    def stands_clear(self) -> bool:
        """Of the next below. Two intervals that overlap can hide a clear gap, since both share the anchor's luck."""
        return self.over_next is not None and (self.over_next.low or 0) > 0


class Leaderboard(Struct, frozen=True, kw_only=True):
    """`only` says what sets it apart from others of its game, and `pooled` what varied among its matches.

    `unrated` players met nobody but themselves.
    """

    game: str
    rules: int
    only: dict[str, str]
    pooled: list[str]
    matches: int
    blocks: int
    ratings: list[Rating]
    unrated: list[str]


class _Division(NamedTuple):
    game: str
    rules: int
    only: tuple[tuple[str, str], ...]


def leaderboards(matches: Sequence[Counted], by: Sequence[str] = (), forks: Collection[str] = ()) -> list[Leaderboard]:
    """`by` names settings, or `arm`, whose values are kept apart. So is each venue in `forks`, and any fork."""
    known = sorted({key for match in matches for key in _terms(match)})
    for key in by if matches else ():
        if key not in known:
            raise BadInput(unknown("setting", key, known))
    divisions: defaultdict[_Division, list[Counted]] = defaultdict(list)
    for match in matches:
        only = [(key, value) for key, value in sorted(_terms(match).items()) if key in by]
        if match.fixture and match.fixture.venue in forks:
            only.append(("position", match.fixture.venue))
        elif match.analysis.position:
            only.append(("position", match.analysis.position))
        divisions[_Division(match.analysis.game, match.analysis.rules, tuple(only))].append(match)
    order = sorted(divisions, key=lambda division: (division.game, -division.rules, division.only))
    return [_leaderboard(division, divisions[division]) for division in order]


def _terms(match: Counted) -> dict[str, str]:
    settings = match.analysis.settings
    terms = {key: clip(value if isinstance(value, str) else json.dumps(value), 200) for key, value in settings.items()}
    return terms | ({ARM: match.arm} if match.arm else {})


def _leaderboard(division: _Division, matches: Sequence[Counted]) -> Leaderboard:
    seats: defaultdict[str, list[_Seat]] = defaultdict(list)
    behaviour = Pool()
    for match in matches:
        behaviour.add(replace(match.analysis, seed=match.block), match.players)
        for role, name in match.players.items():
            seats[name].append(_Seat(match, match.analysis.seats[role]))
    profiles = {player.player: player for player in behaviour.players()}
    entrants = {name: _Entrant(name, held, profiles[name]) for name, held in seats.items()}

    found = ladders(map(_contest, matches))
    ratings = [rating for group, ladder in enumerate(found, 1) for rating in _ratings(ladder, group, entrants)]
    terms = [_terms(match) for match in matches]
    return Leaderboard(
        game=division.game,
        rules=division.rules,
        only=dict(division.only),
        pooled=[key for key in sorted(set().union(*terms)) if len({each.get(key) for each in terms}) > 1],
        matches=len(matches),
        blocks=len({match.block for match in matches}),
        ratings=ratings,
        unrated=sorted(entrants.keys() - {rating.name for rating in ratings}),
    )


def _contest(match: Counted) -> Contest:
    ranks = {role: seat.rank for role, seat in match.analysis.seats.items() if seat.rank is not None}
    return Contest(str(match.block), tuple(match.players[role] for role in ranks), tuple(ranks.values()))


class _Seat(NamedTuple):
    match: Counted
    result: SeatAnalysis


class _Entrant:
    def __init__(self, name: str, seats: Sequence[_Seat], behaviour: PlayerAnalysis) -> None:
        self.name, self.behaviour = name, behaviour
        self.player, self.kind = seats[0].result.player, seats[0].result.kind
        self.blocks = len({seat.match.block for seat in seats})
        self._results = [seat.result for seat in seats]

    @property
    def claim_to_anchor(self) -> tuple[bool, bool, bool, int, str]:
        """The least is the anchor: `bot`, or else the bot that played most, or else the player that did."""
        return self.name != "bot", self.player != "bot", self.kind != "bot", -self.behaviour.matches, self.name

    @property
    def wins(self) -> float:
        return fmean(seat.measures[WINS.name].value for seat in self._results if WINS.name in seat.measures)

    @property
    def cost(self) -> float | None:
        """An outside program pays for its own requests, so its cost is unknown and not zero."""
        costs = [seat.usage.cost for seat in self._results if seat.usage.cost is not None]
        return fmean(costs) if self.kind in ("bot", "model") and len(costs) == len(self._results) else None


def _ratings(ladder: Ladder, group: int, entrants: dict[str, _Entrant]) -> Iterator[Rating]:
    anchor = min(ladder.players, key=lambda name: entrants[name].claim_to_anchor)
    gaps = {name: ladder.gap(name, anchor) for name in ladder.players if name != anchor}
    gaps[anchor] = Gap(0.0, None, None, entrants[anchor].blocks)
    order = sorted(gaps, key=lambda name: (-round(gaps[name].points, 6), name))
    for name, below in zip(order, [*order[1:], None], strict=True):
        gap, entrant = gaps[name], entrants[name]
        meetings = {other: Meeting(*ladder.record(name, other)) for other in order}
        yield Rating(
            name=name,
            player=entrant.player,
            kind=entrant.kind,
            group=group,
            rating=ANCHOR + gap.points,
            low=None if gap.low is None else ANCHOR + gap.low,
            high=None if gap.high is None else ANCHOR + gap.high,
            anchor=name == anchor,
            provisional=round(gap.blocks) < SETTLED_AT,
            blocks=gap.blocks,
            matches=entrant.behaviour.matches,
            wins=entrant.wins,
            cost=entrant.cost,
            profile=entrant.behaviour.profile,
            model_labelled=entrant.behaviour.model_labelled,
            over_next=None if below is None else ladder.gap(name, below),
            against={other: meeting for other, meeting in meetings.items() if meeting.compared},
        )
