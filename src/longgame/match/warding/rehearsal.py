"""Runs a ruleset over a match that has been played, to show where it would have blocked."""

from pathlib import Path

from longgame.core.tools import Declaration, declare
from longgame.games import find_game
from longgame.match.referee import open_game
from longgame.match.summary import Match, load
from longgame.match.warding.choosing import check_fit, watched_by_default
from longgame.match.warding.seat import SeatWarden
from longgame.record.entries import Called
from longgame.record.requests import Answered
from longgame.record.warding import Verdict, Warding
from longgame.warden.loading import load_rules
from longgame.warden.rehearsal import Rehearsal


def tools_of(game: str, match: Match | None = None) -> list[Declaration]:
    """A game's tools under a match's settings or, if today's rules did not play that, under the usual ones."""
    rulebook = find_game(game)
    settings = match.setup.settings if match and match.start.rules == rulebook.version else {}
    return [declare(tool) for tool in open_game(rulebook, settings, 0).tools()]


def rehearse(rules: str | Path, match: str | Path, role: str | None = None) -> tuple[Warding, list[Rehearsal]]:
    """For one role, or else for those that `--warden` would have watched. Raises `BadInput`."""
    played = load(match)
    game = played.start.game
    warding, tools = load_rules(rules, find_game(game).wardens), tools_of(game, played)
    check_fit(warding, tools, game)
    roles = [played.find_role(role)] if role else watched_by_default(played.setup.seats)
    found = {role: Rehearsal(role) for role in roles}
    wardens = {role: (SeatWarden(warding, role, tools), SeatWarden(warding, role, tools)) for role in roles}
    taken: dict[str, int] = {}
    """For each model's seat, the calls that the game has taken from its latest reply."""
    for entry in played.entries():
        if isinstance(entry, Answered):
            taken[entry.role] = 0
        for role, pair in wardens.items():
            if isinstance(entry, Called) and entry.role == role and entry.applied and entry.tool in pair[0].rules.gate:
                for warden in pair if entry.closes else ():
                    warden.forget_looks(entry.unread or taken.get(role, 0))
                entry.unread = 0
                found[role].try_gate(*pair, entry.tool, entry.arguments)
            for warden in () if isinstance(entry, Verdict) else pair:
                warden.follow(entry)
        if isinstance(entry, Called) and entry.role in taken:
            taken[entry.role] += entry.applied
            if entry.closes:
                del taken[entry.role]
    return warding, list(found.values())
