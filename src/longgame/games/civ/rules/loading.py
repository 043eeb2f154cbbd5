"""Reads the rules data from its TOML files."""

import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from longgame.games.civ.rules import kinds, society
from longgame.games.civ.rules.numbers import Numbers
from longgame.games.civ.rules.rulebase import Rules
from longgame.games.civ.rules.validation import RulesError, validate

EntryT = TypeVar("EntryT", bound=kinds.Entry)
T = TypeVar("T")
ReadFile = Callable[[str], dict[str, Any]]


def read_data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("data", f"{name}.toml").read_text(encoding="utf-8"))


def load_rules(read: ReadFile = read_data_file) -> Rules:
    """Raises `RulesError`, naming the entry, if the data is of the wrong shape or refers to what does not exist."""
    ids: set[str] = set()

    def table(kind: type[EntryT], *names: str) -> dict[str, EntryT]:
        entries = {}
        for key, fields in (pair for name in names for pair in read(name).items()):
            if key in ids:
                raise RulesError(f"{key} is defined twice")
            ids.add(key)
            entries[key] = entry = _convert(fields, kind, key)
            entry.id = key
            words = key if kind is kinds.UnitClass else key.partition("_")[2]
            entry.name = entry.name or words.replace("_", " ").title()
        return entries

    vocabulary = _convert(read("stats"), kinds.Vocabulary, "stats")
    vocabulary.stats = {
        name.replace("YIELD", yield_name): kinds.Stat(stat.subject, stat.phrase.replace("YIELD", yield_name))
        for name, stat in vocabulary.stats.items()
        for yield_name in kinds.Yields._fields
    }
    rules = Rules(
        numbers=_convert(read("numbers"), Numbers, "numbers"),
        vocabulary=vocabulary,
        terrains=table(kinds.Terrain, "terrains"),
        features=table(kinds.Feature, "features"),
        resources=table(kinds.Resource, "resources"),
        improvements=table(kinds.Improvement, "improvements"),
        techs=table(kinds.Research, "techs"),
        civics=table(kinds.Research, "civics"),
        unit_classes=table(kinds.UnitClass, "unit_classes"),
        units=table(kinds.UnitKind, "units"),
        promotions=table(kinds.Promotion, "promotions"),
        districts=table(kinds.District, "districts"),
        buildings=table(kinds.Building, "buildings", "wonders"),
        projects=table(kinds.Project, "projects"),
        governments=table(kinds.Government, "governments"),
        policies=table(kinds.Policy, "policies"),
        beliefs=table(kinds.Belief, "beliefs"),
        civilizations=table(kinds.Civilization, "civilizations"),
        difficulties=table(kinds.Difficulty, "difficulties"),
        religions=table(society.Religion, "religions"),
        callings=table(society.Calling, "callings"),
        great_people=table(society.GreatPerson, "great_people"),
        governors=table(society.Governor, "governors"),
        governor_promotions=table(society.GovernorPromotion, "governor_promotions"),
        dedications=table(society.Dedication, "dedications"),
        alliances=table(society.Alliance, "alliances"),
        agendas=table(society.Agenda, "agendas"),
        city_state_kinds=table(society.CityStateKind, "city_state_kinds"),
        city_states=table(society.CityState, "city_states"),
        resolutions=table(society.Resolution, "resolutions"),
        missions=table(society.Mission, "missions"),
        weapons=table(society.Weapon, "weapons"),
    )
    validate(rules)
    return rules


def _convert(fields: object, kind: type[T], place: str) -> T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise RulesError(f"{place}: {error}") from None
