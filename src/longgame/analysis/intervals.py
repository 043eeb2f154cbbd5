"""95% intervals for a total over a count."""

from collections.abc import Collection, Sequence
from math import fsum, sqrt

Interval = tuple[float, float]

DRAWS = 10_000

_Z = 1.959964


def wilson(share: float, count: float) -> Interval:
    """For a share of independent events. It keeps some width at 0% and 100%."""
    share = min(max(share, 0), 1)
    pull = _Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0, min(share, centre - reach)), min(1, max(share, centre + reach))


def between_clusters(clusters: Collection[tuple[float, float]]) -> Interval | None:
    """For the ratio of sums over independent (total, count) pairs. None where they show no spread to go by."""
    count = fsum(count for _, count in clusters)
    value = fsum(total for total, _ in clusters) / count
    spread = sqrt(fsum((total - value * count) ** 2 for total, count in clusters)) / count
    if len(clusters) < 2 or spread <= 1e-12 * abs(value):
        return None
    from scipy.special import stdtrit

    reach = float(stdtrit(len(clusters) - 1, 0.975)) * spread * sqrt(len(clusters) / (len(clusters) - 1))
    return value - reach, value + reach


def bootstrap(values: Sequence[float]) -> Interval:
    """For the mean of a few distinct values, by drawing them again with replacement. The draws are seeded."""
    import numpy as np

    distinct, counts = np.unique(values, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(values), counts / len(values), DRAWS)
    low, high = np.percentile(draws @ distinct / len(values), [2.5, 97.5])
    return float(low), float(high)
