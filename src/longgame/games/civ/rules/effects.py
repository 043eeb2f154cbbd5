"""The one effect system, shared by civilizations, research, policies, buildings, wonders, beliefs and units.

An effect adds an amount to a stat, for each subject (a tile, a city, a fight ...) whose tags meet its condition.
`data/stats.toml` lists the stats, and the tags that each kind of subject can have.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()


class Effect(Struct, frozen=True, cache_hash=True, array_like=True, forbid_unknown_fields=True):
    """Written as `["strength", 5, "MELEE|RANGED ATTACKING !VS_CITY"]`."""

    stat: str
    amount: float
    when: str = ""


@cache
def clauses(condition: str) -> tuple[tuple[bool, Tags], ...]:
    """Each word of a condition: whether it asks for or (with `!`) rules out a tag, and its alternatives."""
    return tuple((word[0] != "!", frozenset(word.lstrip("!").split("|"))) for word in condition.split())


@lru_cache(maxsize=1 << 12)
def shared_tags(tags: Tags) -> Tags:
    """One object for equal tags, which a cache then knows again without comparing them one by one."""
    return tags


@lru_cache(maxsize=1 << 16)
def meets(tags: Tags, condition: str) -> bool:
    return all(tags.isdisjoint(options) != wanted for wanted, options in clauses(condition))


class Bonuses:
    """A set of effects on top of another. It is built anew when a source changes, so its answers can be kept."""

    def __init__(self, effects: Iterable[Effect], under: "Bonuses | None" = None) -> None:
        self._effects, self._under = tuple(effects), under
        self._always: dict[str, float] = {}
        self._sometimes: dict[str, tuple[Effect, ...]] = {}
        self._parts: dict[tuple[str, ...], Bonuses] = {}
        for effect in self._effects:
            stat = effect.stat
            if stat not in self._always:
                self._always[stat], self._sometimes[stat] = under.terms(stat) if under else (0.0, ())
            if effect.when:
                self._sometimes[stat] += (effect,)
            else:
                self._always[stat] += effect.amount
        self._totals: dict[str, dict[Tags, float]] = {stat: {} for stat, some in self._sometimes.items() if some}
        """The answers given so far, for each stat that depends on its subject."""

    def terms(self, stat: str) -> tuple[float, tuple[Effect, ...]]:
        """What the stat always has, and the effects on it that depend on a subject."""
        if stat in self._always:
            return self._always[stat], self._sometimes[stat]
        return self._under.terms(stat) if self._under else (0.0, ())

    def __call__(self, stat: str, tags: Tags = NO_TAGS) -> float:
        return self.total(stat, tags)

    def total(self, stat: str, tags: Tags) -> float:
        always = self._always.get(stat)
        if always is None:  # The set underneath lasts longer, and is shared, so it may know already.
            return self._under.total(stat, tags) if self._under is not None else 0.0
        totals = self._totals.get(stat)
        if totals is None:
            return always
        total = totals.get(tags)
        if total is None:
            total = always
            for effect in self._sometimes[stat]:
                if meets(tags, effect.when):
                    total += effect.amount
            totals[tags] = total
        return total

    def factor(self, stat: str, tags: Tags = NO_TAGS) -> float:
        """A stat in percent, as a multiplier."""
        return max(0.0, 1 + self.total(stat, tags) / 100)

    def part(self, *prefixes: str) -> "Bonuses":
        """Only the effects on stats with these prefixes. Equal parts are one object, and so can key a cache."""
        part = self._parts.get(prefixes)
        if part is None:
            under = self._under.part(*prefixes) if self._under else None
            own = tuple(effect for effect in self._effects if effect.stat.startswith(prefixes))
            part = self._parts[prefixes] = under if under and not own else shared_bonuses(own, under)
        return part


shared_bonuses = lru_cache(maxsize=4096)(Bonuses)
