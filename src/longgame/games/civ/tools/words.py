"""The small pieces of which replies are made."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import get_args

from longgame.core.text import counted
from longgame.games.civ.api.commands import Terms
from longgame.games.civ.api.notices import Fight
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.tiles import BARBARIANS, FREE_CITIES
from longgame.games.civ.rules.kinds import YieldName, Yields
from longgame.games.civ.rules.shown import RULES

_YIELD_LETTERS = ("F", "P", "G", "S", "C", "Fa")


class Peoples:
    """Names civilizations and city-states as one of them may: one that it has not met has no name and no number."""

    def __init__(self, realm: Realm) -> None:
        self._realm = realm

    @cached_property
    def _met(self) -> dict[int, str]:
        return {player: name_of(civ) for player, civ in self._realm.met().items()}

    def name(self, player: int | None) -> str:
        if player == self._realm.player:
            return "you"
        if player in (BARBARIANS, FREE_CITIES):
            return "Barbarians" if player == BARBARIANS else "the Free Cities"
        return self._met.get(player, "an unmet civilization") if player is not None else "nobody"

    def label(self, player: int | None) -> str:
        """The name, with the number that the tools take."""
        return f"{self._met[player]} [player {player}]" if player in self._met else self.name(player)


def name_of(entry: str) -> str:
    """The real game also names things that have no entry, and those stand as they are."""
    return found.name if (found := RULES.entries.get(entry)) else entry


def title_of(entry: str) -> str:
    """For text that is made with our own rules at hand, of what may have happened in the real game."""
    found = RULES.entries.get(entry)
    return found.name if found else bare(entry).removeprefix("PERSON_INDIVIDUAL_").replace("_", " ").title()


def bare(identifier: str) -> str:
    """An id without its prefix, which the tools read as well as the whole: `RESOURCE_IRON` is `IRON`."""
    return identifier.partition("_")[2]


def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def signed(value: float) -> str:
    return f"{value:+z.1f}".removesuffix(".0")


def turns(amount: int | None) -> str:
    return "never at this rate" if amount is None else counted(amount, "turn")


def yields(amounts: Yields) -> str:
    """Such as `2F 1P`."""
    pairs = zip(amounts, _YIELD_LETTERS, strict=True)
    return " ".join(number(amount) + letter for amount, letter in pairs if amount) or "no yield"


def named_yields(amounts: Mapping[YieldName, int]) -> str:
    return yields(Yields(*(amounts.get(name, 0) for name in get_args(YieldName))))


def joined(*parts: object, by: str = " | ") -> str:
    """The parts that are there, so that a caller can write `condition and "text"`."""
    return by.join(str(part) for part in parts if part)


def lines(*parts: object) -> str:
    return joined(*parts, by="\n")


def listed(heading: str, items: Iterable[str], by: str = ", ") -> str:
    """Nothing at all, if there are no items."""
    body = by.join(items)
    return f"{heading}: {body}" if body else ""


def section(heading: str, rows: Iterable[str]) -> str:
    """Nothing at all, if there are no rows."""
    body = "\n".join(rows)
    return f"{heading}\n{body}" if body else ""


def at_most(limit: int, rows: Sequence[str]) -> list[str]:
    return [*rows[:limit], f"and {len(rows) - limit} more"] if len(rows) > limit else list(rows)


def terms(side: Terms, begun: bool = False) -> str:
    pact = "" if begun else f" for {RULES.numbers.pact_turns} turns"
    resources = (
        f"{RULES.numbers.resource_lot} {resource}" if RULES.resources[resource].kind == "STRATEGIC" else resource
        for resource in side.resources
    )
    gold, per_turn = f"{side.gold} gold", f"{side.gold_per_turn} gold a turn{pact}"
    parts = (side.gold and gold, side.gold_per_turn and per_turn, *resources, side.open_borders and "open borders")
    return joined(*parts, side.favor and f"{side.favor} favor", *side.others, by=", ") or "nothing"


def outcome(fight: Fight) -> str:
    """A fight from the attacker's side."""
    walls = f", walls -{fight.wall_damage} ({fight.walls_left} left)" if fight.wall_damage else ""
    taken = f", takes {fight.damage_taken} ({fight.attacker_health} HP left)" if fight.damage_taken else ""
    return (
        f"{fight.attack} vs {fight.defence}, deals {fight.damage_dealt} ({fight.defender_health} HP left){walls}{taken}"
    )
