"""What `longgame warden check` does and prints."""

import asyncio
from collections.abc import Mapping

import msgspec

from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.rulebook import Findings
from longgame.core.text import counted, series, slug
from longgame.games import find_game, game_names
from longgame.match.warding.choosing import check_fit
from longgame.match.warding.rehearsal import rehearse, tools_of
from longgame.record.reading import RECORD
from longgame.record.warding import Warding
from longgame.warden.engine import terms_of
from longgame.warden.loading import load_rules, rules_of
from longgame.warden.proxy.running import way_to
from longgame.warden.proxy.survey import survey
from longgame.warden.rehearsal import Rehearsal, rehearse_ledger


def check_rules(
    name: str, against: list[str], is_server: bool, role: str | None, headers: Mapping[str, str]
) -> Findings:
    """Raises `BadInput` if the rules cannot be used."""
    path = user_path(against[0] if against else "")
    rehearsals: list[Rehearsal] = []
    if not against:
        warding = load_rules(name)
        fit = "Its tools were not checked: name a match, a game or, after --, a server."
    elif is_server or "://" in against[0]:
        warding = load_rules(name)
        rules_of(warding).check_fit(asyncio.run(survey(way_to(against, headers))), warding.mode, "this server")
        fit = "It fits the server's tools."
    elif len(against) > 1:
        raise BadInput("Name one match, ledger or game. A server's command goes after --.")
    elif slug(against[0]) in game_names() and not (path / RECORD).exists():
        rulebook = find_game(against[0])
        warding = load_rules(name, rulebook.wardens)
        check_fit(warding, tools_of(rulebook.name), rulebook.name)
        fit = f"It fits the tools of {rulebook.name}."
    elif path.is_file() and path.name != RECORD:
        warding = load_rules(name)
        rehearsals = [rehearse_ledger(warding, path)]
        fit = "A ledger has only the looks and notices that its own rules asked about, and names no tools to check."
    else:
        warding, rehearsals = rehearse(name, path, role)
        fit = "It fits the tools of the match."
    data = {"ok": True, "name": warding.name, "hash": warding.hash, "mode": warding.mode}
    lines = [*_describe(warding), fit, *(line for rehearsal in rehearsals for line in _tell(rehearsal))]
    return Findings(True, "\n".join(lines), data | {"seats": msgspec.to_builtins(rehearsals)})


def _describe(warding: Warding) -> list[str]:
    rules = rules_of(warding)
    clock = f"reads the turn from {series(rules.turn)}" if rules.turn else "counts gate calls as turns"
    terms = [f"  {obligation.name}: {terms_of(obligation)}" for obligation in rules.obligations]
    return [
        f"OK. {warding.name} gates {series(rules.gate)}, in the mode {warding.mode}. A proxy {clock}.",
        *(["  It is in the pilot's format, with CivBench's conventions."] if rules.decide else terms),
        *([] if terms else ["  It has no obligations, and never blocks."]),
        f"Hash: {warding.hash}",
    ]


def _tell(rehearsal: Rehearsal) -> list[str]:
    calls, blocks = counted(rehearsal.gate_calls, "gate call"), counted(len(rehearsal.blocks), "time")
    return [
        f"\n{rehearsal.role}: overdue at {rehearsal.overdue} of {calls} as played. "
        f"Had it obeyed each refusal, it would have been blocked {blocks}" + (":" if rehearsal.blocks else "."),
        *(f"  turn {block.turn}: {series(item.name for item in block.overdue)}" for block in rehearsal.blocks),
    ]
