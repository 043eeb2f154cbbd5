"""The one effect system, shared by civilizations, research, policies, buildings, wonders, beliefs and units.

An effect adds an amount to a stat, for each subject (a tile, a city, a fight ...) whose tags meet its condition.
`data/stats.toml` lists the stats, and the tags that each kind of subject can have.
"""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()


class Effect(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Written as `["strength", 5, "MELEE|RANGED ATTACKING !VS_CITY"]`."""

    stat: str
    amount: float
    when: str = ""


@cache
def clauses(condition: str) -> tuple[tuple[bool, Tags], ...]:
    """Each word of a condition: whether it asks for or (with `!`) rules out a tag, and its alternatives."""
    return tuple((word[0] != "!", frozenset(word.lstrip("!").split("|"))) for word in condition.split())


def meets(tags: Tags, condition: str) -> bool:
    return all(tags.isdisjoint(options) != wanted for wanted, options in clauses(condition))


class Bonuses:
    """A set of effects on top of another. It is built anew when a source changes, so its answers can be kept."""

    def __init__(self, effects: Iterable[Effect], under: "Bonuses | None" = None) -> None:
        self._under = under
        self._by_stat: dict[str, list[Effect]] = {}
        self._totals: dict[tuple[str, Tags], float] = {}
        for effect in effects:
            self._by_stat.setdefault(effect.stat, []).append(effect)

    def __call__(self, stat: str, tags: Tags = NO_TAGS) -> float:
        total = self._totals.get((stat, tags))
        if total is None:
            total = self._under(stat, tags) if self._under else 0.0
            for effect in self._by_stat.get(stat, ()):
                if not effect.when or meets(tags, effect.when):
                    total += effect.amount
            self._totals[stat, tags] = total
        return total

    def factor(self, stat: str, tags: Tags = NO_TAGS) -> float:
        """A stat in percent, as a multiplier."""
        return max(0.0, 1 + self(stat, tags) / 100)

    def starting(self, prefix: str) -> tuple[Effect, ...]:
        """Every effect, here or under this, on a stat with the prefix."""
        own = (effect for stat, effects in self._by_stat.items() if stat.startswith(prefix) for effect in effects)
        return (*(self._under.starting(prefix) if self._under else ()), *own)
