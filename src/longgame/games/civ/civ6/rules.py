"""The real game's database, read into the rules that the tools show."""

from dataclasses import fields
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from longgame.core.game import Data
from longgame.games.civ.civ6.bridge import Bridge
from longgame.games.civ.civ6.wire import ScriptError
from longgame.games.civ.rules import RULES, kinds
from longgame.games.civ.rules.effects import Effect
from longgame.games.civ.rules.numbers import Numbers
from longgame.games.civ.rules.rulebase import Rules

_TABLES: dict[str, type[kinds.Entry]] = {
    field.name: get_args(hint)[1]
    for field in fields(Rules)
    if get_args(hint := get_type_hints(Rules)[field.name])[:1] == (str,)
}
_CITY_HEALTH, _LOYALTY, _TIERS = 200, 100, (1, 3, 6)


class _Numbers(Struct):
    speed: float
    eras: tuple[str, ...]
    city_spacing: int
    route_reach: int
    treaty_turns: int
    pact_turns: int
    resource_lot: int
    light_years: int
    diplomatic_points: int
    congress_era: str
    suzerain: int
    governor_loyalty: int


def read_rules(bridge: Bridge) -> Rules:
    vocabulary = kinds.Vocabulary({}, {"tile:ADVISED": "one that the advisors list"}, {})
    tables: dict[str, Any] = {}
    for name, kind in _TABLES.items():
        rows = sorted(bridge.ask("rules", dict[str, Data], name).items(), key=lambda row: row[1].get("order", 0))
        tables[name] = {key: _entry(kind, key, row, vocabulary) for key, row in rows}
    subjects = bridge.ask("subjects", tuple[tuple[str, str], ...])
    return Rules(_numbers(bridge.ask("numbers", _Numbers)), vocabulary, **tables, real=True, subjects=subjects)


def worded(vocabulary: kinds.Vocabulary, key: str, text: str) -> kinds.Effects:
    """The game's own words, as an effect that reads as they do."""
    if not (text := text.strip().rstrip(".")):
        return ()
    vocabulary.stats[key] = kinds.Stat("empire", text.replace("{", "{{").replace("}", "}}"))
    return (Effect(key, 0),)


def _entry(kind: type[kinds.Entry], key: str, row: Data, vocabulary: kinds.Vocabulary) -> kinds.Entry:
    row.pop("order", None)
    told: Data = {"id": key, "effects": worded(vocabulary, key, row.pop("text", ""))}
    told |= {side: worded(vocabulary, f"{key}.{side}", row.pop(side)) for side in ("a", "b") if side in row}
    if "plunder" in row:
        told["plunder"] = row.pop("plunder")
    if "tiers" in row:
        told["tiers"] = tuple(worded(vocabulary, f"{key}.{n}", text) for n, text in enumerate(row["tiers"]))
        row["tiers"] = [[], [], []]
    try:
        return replace(msgspec.convert(row, kind), **told)
    except msgspec.ValidationError as error:
        raise ScriptError(f"rules: {key} is not as expected ({error})") from None


def _numbers(real: _Numbers) -> Numbers:
    """Each number that a tool shows is replaced. The rest are read by our engine alone."""
    ours = RULES.numbers
    return replace(
        ours,
        speed=real.speed,
        eras=real.eras,
        city_spacing=real.city_spacing,
        route_reach=real.route_reach,
        treaty_turns=real.treaty_turns,
        pact_turns=real.pact_turns,
        light_years=max(1, real.light_years),
        city_health=_CITY_HEALTH,
        resource_lot=real.resource_lot,
        congress=replace(ours.congress, points=real.diplomatic_points, era=real.congress_era),
        city_states=replace(ours.city_states, suzerain=real.suzerain, tiers=_TIERS),
        loyalty=replace(ours.loyalty, full=_LOYALTY, gains={"governor": real.governor_loyalty}),
        ages=replace(ours.ages, moments={}),
    )
