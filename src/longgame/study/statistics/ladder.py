"""Ratings from the standings of many matches, with intervals from resampling whole seed blocks."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import permutations

import numpy as np
from msgspec import Struct
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, ndtri, stdtrit

from longgame.study.statistics.bradley_terry import ELO, courtesy_tie, gaps, information, reaches, strengths
from longgame.study.statistics.paired import Floats

CONFIDENCE = 0.95
RESAMPLES = 2000

_UPPER = (1 + CONFIDENCE) / 2
_LEAST_BLOCKS = 1.5
_CELLS_AT_ONCE = 2_000_000
_DOUBT = 0.25
"""The mean weight of an imagined match. For two players they add up to Jeffreys' prior, half a win each."""


class Contest(Struct, frozen=True):
    """One match: who sat in each seat, and the rank of that seat. A player may hold several, and 1 is the best."""

    block: str
    players: tuple[str, ...]
    ranks: tuple[int, ...]


class Gap(Struct, frozen=True):
    """How many Elo points one player is above another. An end is None where the results set no limit.

    `blocks` is how many equal blocks the evidence is worth. It is small if the two are linked by few matches, however
    many each has played.
    """

    points: float
    low: float | None
    high: float | None
    blocks: float


def ladders(contests: Iterable[Contest], resamples: int = RESAMPLES) -> list["Ladder"]:
    """One ladder for each group of players that is linked by matches, largest first. A lone player is in none."""
    rivalries = [contest for contest in contests if len(set(contest.players)) > 1]
    players = sorted({player for contest in rivalries for player in contest.players})
    if not players:
        return []
    index = {player: number for number, player in enumerate(players)}
    links = np.zeros((len(players), len(players)))
    for contest in rivalries:
        links[index[contest.players[0]], [index[player] for player in contest.players]] = 1
    count, group = connected_components(links, directed=False)
    found = [Ladder([c for c in rivalries if group[index[c.players[0]]] == g], resamples) for g in range(count)]
    return sorted(found, key=lambda ladder: (-len(ladder.players), ladder.players))


class Ladder:
    """The fit for players that are all linked. Every two seats of a match with different players are a comparison.

    Players and blocks are sorted and the draws are seeded, so no figure depends on the order of the matches.
    """

    def __init__(self, contests: Sequence[Contest], resamples: int = RESAMPLES) -> None:
        self.players = sorted({player for contest in contests for player in contest.players})
        self._index = {player: number for number, player in enumerate(self.players)}
        self._contests = contests
        self._resamples = resamples
        self._blocks_played = Counter(name for _, name in {(c.block, name) for c in contests for name in c.players})
        self._by_block = self._tally()
        self.wins: Floats = self._by_block.sum(axis=0).reshape(len(self.players), -1)
        self._reaches = reaches(self.wins)
        self._settled = self.wins + courtesy_tie(self.wins)
        self._strengths = strengths(self._settled)

    def gap(self, player: str, other: str) -> Gap:
        """How far the player is above another."""
        i, j = self._index[player], self._index[other]
        points = float(self._strengths[i] - self._strengths[j]) * ELO
        blocks = self._effective_blocks(i, j)
        if blocks < _LEAST_BLOCKS:
            return Gap(points, None, None, blocks)
        low, middle, high = np.quantile(self._draws[:, i] - self._draws[:, j], [1 - _UPPER, 0.5, _UPPER]) * ELO
        # Resampling few blocks understates their spread, and takes no account of how poorly that spread is known.
        widening = math.sqrt((blocks + 1) / (blocks - 1)) * stdtrit(blocks - 1, _UPPER) / ndtri(_UPPER)
        return Gap(
            points,
            min(points, float(middle + (low - middle) * widening)) if self._reaches[i, j] else None,
            max(points, float(middle + (high - middle) * widening)) if self._reaches[j, i] else None,
            blocks,
        )

    def record(self, player: str, other: str) -> tuple[float, float]:
        """How often the player finished above the other, and how often they were compared."""
        i, j = self._index[player], self._index[other]
        return float(self.wins[i, j]), float(self.wins[i, j] + self.wins[j, i])

    def _tally(self) -> csr_array:
        """A row for each block, which holds its table of wins laid flat."""
        size = len(self.players)
        row = {block: number for number, block in enumerate(sorted({contest.block for contest in self._contests}))}
        cells = [
            (1.0 if rank < other_rank else 0.5, row[contest.block], self._index[player] * size + self._index[other])
            for contest in self._contests
            for (player, rank), (other, other_rank) in permutations(zip(contest.players, contest.ranks, strict=True), 2)
            if player != other and rank <= other_rank
        ]
        wins, rows, columns = zip(*cells, strict=True)
        return coo_array((wins, (rows, columns)), shape=(len(row), size * size)).tocsr()

    def _effective_blocks(self, i: int, j: int) -> float:
        """Kish's effective number, where a block's weight is its share of the variance of the gap between i and j.

        The blocks of others say nothing of how these two vary, so it is no more than either has played.
        """
        chances = expit(gaps(self._strengths))
        contrast = np.zeros(len(self.players))
        contrast[[i, j]] = 1, -1
        pull = np.linalg.solve(information(self._settled + self._settled.T, chances), contrast).astype(float)
        shares = self._by_block @ (chances * chances.T * gaps(pull) ** 2).ravel()
        kish = round(float(shares.sum() ** 2 / (shares**2).sum()), 6)
        return min(kish, *(float(self._blocks_played[self.players[player]]) for player in (i, j)))

    @cached_property
    def _draws(self) -> Floats:
        """The strengths under many random weightings of the blocks (the Bayesian bootstrap).

        No block is ever left out, so the players stay linked. Each weighting also gives every player a little of one
        match won outright and one lost outright, so that blocks which all went alike do not pass for certainty.
        """
        size, blocks = len(self.players), self._by_block.shape[0]
        usual = self._usual_match()
        random = np.random.default_rng(0)
        batch = max(1, _CELLS_AT_ONCE // max(size * size, blocks))
        draws = []
        for done in range(0, self._resamples, batch):
            count = min(batch, self._resamples - done)
            wins = (random.standard_exponential((count, blocks)) @ self._by_block).reshape(count, size, size)
            won, lost = random.standard_gamma(_DOUBT, (2, count, size, 1)) + 1e-3
            draws.append(strengths(wins + won * usual + (lost * usual).swapaxes(1, 2), self._strengths))
        return np.concatenate(draws)

    def _usual_match(self) -> Floats:
        """Each player's comparisons with each other in its average match. Repeats of a seating on a seed are one."""
        tables = np.zeros((len(self.players), 1))
        for _, players in {(contest.block, contest.players) for contest in self._contests}:
            tables[[self._index[player] for player in set(players)]] += 1
        usual: Floats = (self.wins + self.wins.T) / tables
        return usual
