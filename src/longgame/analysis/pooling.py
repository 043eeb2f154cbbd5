"""Sums the measures of many matches for each player."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping
from math import fsum, inf

from msgspec import Struct

from longgame.analysis.catalogue import measures_of
from longgame.analysis.intervals import between_clusters, wilson
from longgame.analysis.profile import DIMENSIONS, feeding, pooled_axis
from longgame.analysis.results import Estimate, MatchAnalysis
from longgame.core.measures import Dimension, Measure, Tally
from longgame.record.players import is_bot

_CEILINGS = {"share": 1, "score": 100, "rate": inf}


class PlayerAnalysis(Struct, kw_only=True):
    """`games` and `not_measured` go by game and then by measure. `rests_on` lists each axis's as `game.measure`."""

    player: str
    matches: int
    games: dict[str, dict[str, Estimate]]
    not_measured: dict[str, dict[str, str]]
    profile: dict[Dimension, Estimate]
    rests_on: dict[Dimension, list[str]]
    model_labelled: list[Dimension]
    """The axes that rest in part on a judge's labels."""


def names_a_bot(name: str) -> bool:
    """A pooled name may go on after the player's own."""
    return is_bot(name.partition(" ")[0])


class _Cell:
    """One player's tallies of one measure in one game, as rows of (match, seed, total, count)."""

    def __init__(self) -> None:
        self.rows = array("d")
        self.reasons: Counter[str] = Counter()

    def add(self, match: int, seed: int, tally: Tally) -> None:
        self.rows.extend((match, seed, tally.total, tally.count))

    def estimate(self, measure: Measure) -> Estimate:
        """Matches of one seed share their luck, so together they are one observation."""
        matches, seeds, totals, counts = (self.rows[start::4] for start in range(4))
        sums: dict[float, tuple[float, float]] = {}
        for seed, total, count in zip(seeds, totals, counts, strict=True):
            before = sums.get(seed, (0, 0))
            total, count = (total / count, 1) if measure.by_match else (total, count)
            sums[seed] = before[0] + total, before[1] + count
        value = fsum(total for total, _ in sums.values()) / fsum(count for _, count in sums.values())

        played = len(set(matches))
        bounds = list(between_clusters(sums.values()) or ())
        if measure.form == "share":
            bounds += wilson(value, fsum(counts) * len(sums) / played)
        low = max(min(bounds), 0 if min(totals) >= 0 else -inf) if bounds else None
        high = min(max(bounds), max(value, _CEILINGS[measure.form])) if bounds else None
        return Estimate(value, low, high, fsum(totals), fsum(counts), played)


class Pool:
    """Takes whatever it is given: leaving out matches that are not admissible is up to the caller."""

    def __init__(self) -> None:
        self._added = 0
        self._matches: Counter[str] = Counter()
        self._cells: dict[str, dict[str, defaultdict[str, _Cell]]] = {}

    def add(self, match: MatchAnalysis, names: Mapping[str, str] | None = None) -> None:
        """`names` gives, by role, other names to pool the seats under."""
        self._added += 1
        named = {role: (names or {}).get(role, seat.name) for role, seat in match.seats.items()}
        self._matches.update(set(named.values()))
        for role, seat in match.seats.items():
            cells = self._cells.setdefault(named[role], {}).setdefault(match.game, defaultdict(_Cell))
            for name, tally in seat.measures.items():
                cells[name].add(self._added, match.seed, tally)
            for name, because in seat.not_measured.items():
                cells[name].reasons[because] += 1

    def players(self) -> list[PlayerAnalysis]:
        """In the order of their names, with bots last."""
        names = sorted(self._cells, key=lambda name: (names_a_bot(name), name))
        return [self._player(name) for name in names]

    def _player(self, player: str) -> PlayerAnalysis:
        games: dict[str, dict[str, Estimate]] = {}
        not_measured: dict[str, dict[str, str]] = {}
        declared = {game: measures_of(game) for game in sorted(self._cells[player])}
        for game, measures in declared.items():
            cells = {name: self._cells[player][game][name] for name in measures if name in self._cells[player][game]}
            games[game] = {name: cell.estimate(measures[name]) for name, cell in cells.items() if cell.rows}
            not_measured[game] = {
                name: cell.reasons.most_common(1)[0][0] for name, cell in cells.items() if not cell.rows
            }

        analysis = PlayerAnalysis(
            player=player,
            matches=self._matches[player],
            games=games,
            not_measured=not_measured,
            profile={},
            rests_on={},
            model_labelled=[],
        )
        for dimension in DIMENSIONS:
            fed = {game: found for game in games if (found := feeding(dimension, declared[game], games[game]))}
            if fed:
                analysis.profile[dimension] = pooled_axis(
                    [[(m, games[game][m.name]) for m in fed[game]] for game in fed]
                )
                analysis.rests_on[dimension] = [f"{game}.{measure.name}" for game in fed for measure in fed[game]]
                if any(measure.judged for measures in fed.values() for measure in measures):
                    analysis.model_labelled.append(dimension)
        return analysis
