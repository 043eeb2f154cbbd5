"""Reads `--warden` into the terms of a match."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput
from longgame.core.game import AnyGame
from longgame.core.rulebook import Rulebook
from longgame.core.text import series, slug
from longgame.core.tools import Declaration, declare
from longgame.match.terms import WARDEN, Choices, Terms
from longgame.match.warding.seat import offers_of
from longgame.record.entries import Seating
from longgame.record.players import is_bot
from longgame.record.warding import Warding
from longgame.warden.loading import load_rules, rules_of

Wardens = str | Path | Sequence[str | Path] | Mapping[str, str | Path] | None
"""`[ROLE=]RULES[:MODE]`, several of those, or rules by role. RULES is a file, a preset of the game, or `none`."""


def read_wardens(rulebook: Rulebook, game: AnyGame, choices: Choices, terms: Terms) -> None:
    """Rules without a role are for each seat that no bot holds or, among bots alone, for all. Raises `BadInput`."""
    keys = ((key.rpartition("."), value) for key, value in choices.items())
    given = {slug(role): str(value) for (role, _, name), value in keys if slug(name) == WARDEN}
    if "" in given:
        common = given.pop("")
        given = dict.fromkeys(game.roles if slug(common) == "none" else watched_by_default(terms.seats), common) | given
    for role, name in given.items():
        warding = None if slug(name) == "none" else load_rules(name, rulebook.wardens)
        terms.seats[role] = msgspec.structs.replace(terms.seats[role], warden=warding)
    for seating in terms.seats.values():
        if seating.warden:
            hidden = {tool.name for tool in game.tools()} - {tool.name for tool in game.listed_tools()}
            if missing := [tool for tool in rules_of(seating.warden).needed if tool in hidden]:
                raise BadInput(
                    f"The rules {seating.warden.name} need {series(missing)}, which this match's settings keep from "
                    "its players. Play with all the tools, or with rules that ask for fewer."
                )
            check_fit(seating.warden, map(declare, game.listed_tools()), rulebook.name)


def watched_by_default(seats: Mapping[str, Seating]) -> list[str]:
    return [role for role, seating in seats.items() if not is_bot(seating.player)] or list(seats)


def with_wardens(choices: Choices | None, wardens: Wardens) -> Choices:
    """`--warden ROLE=RULES` is short for `--set ROLE.warden=RULES`."""
    if isinstance(wardens, Mapping):
        wardens = [f"{role}={rules}" for role, rules in wardens.items()]
    given = dict(choices or {})
    for item in map(str, [wardens] if isinstance(wardens, str | Path) else wardens or ()):
        role, equals, name = item.partition("=")
        if not equals or "/" in role or "\\" in role:
            role, name = "", item
        if given.setdefault(f"{slug(role)}.{WARDEN}".lstrip("."), name) != name:
            raise BadInput(f"{role or 'The table'} is given two wardens. Put all obligations in one ruleset.")
    return given


def check_fit(warding: Warding, tools: Iterable[Declaration], game: str) -> None:
    rules_of(warding).check_fit(offers_of(tools), warding.mode, game)
