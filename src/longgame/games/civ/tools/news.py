"""Puts notices into words, the same for the result of an action and for the news at the start of a turn."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from longgame.core.text import counted, quote
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.effects import describe_gift, describe_option, describe_person
from longgame.games.civ.tools.manual import read_text
from longgame.games.civ.tools.words import Peoples, bare, joined, outcome, turns


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads(read_text("notices.toml"))


def tell(realm: Realm, notices: Iterable[Notice]) -> list[str]:
    wording, peoples = _wording(), Peoples(realm)
    told: list[str] = []
    shared: dict[str, int] = {}
    for notice in notices:
        fields = _Fields(realm, peoples, notice)
        if notice.kind in wording["lists"]:
            heading, text = wording["lists"][notice.kind]
            if notice.kind in shared:
                told[shared[notice.kind]] += f", {text.format_map(fields)}"
            else:
                shared[notice.kind] = len(told)
                told.append(f"{heading}: {text.format_map(fields)}")
        elif text := wording["lines"].get(f"{notice.kind}.{notice.what}") or wording["lines"][notice.kind]:
            line = text.format_map(fields).rstrip()
            # A deal that runs both ways ends as two.
            if notice.kind != "deal_ended" or line not in told:
                told.append(line)
    return told


class _Fields:
    """Works out only the fields that a text asks for: a bot's game makes tens of thousands of replies."""

    def __init__(self, realm: Realm, peoples: Peoples, notice: Notice) -> None:
        self._realm, self._peoples, self._notice = realm, peoples, notice

    def __getitem__(self, field: str) -> object:
        notice, peoples = self._notice, self._peoples
        match field:
            case "at":
                return "" if notice.at is None else self._realm.grid.label(notice.at)
            case "xy":
                return str(self["at"]).strip("()")
            case "what" | "amount" | "city" | "detail":
                return getattr(notice, field)
            case "turns":
                return turns(notice.amount or None)
            case "journey":
                return f"{counted(notice.amount, 'more turn')} to go" if notice.amount else "out of moves"
            case "unit":
                return "" if notice.unit is None else f"[id:{notice.unit}]"
            case "unit_at":
                return "" if notice.unit is None else f"at {self['at']} {self['unit']}"
            case "city_id":
                return "".join(f"[id:{city.id}]" for city in self._realm.cities() if city.at == notice.at)
            case "other" | "third":
                return peoples.name(getattr(notice, field))
            case "player":
                return peoples.label(notice.other)
            case "victim":
                return notice.what or notice.city
            case "assailant":
                return notice.what or notice.city or "a city"
            case "ours":
                return notice.city if notice.unit is None else self["unit"]
            case "attack":
                return _attack(notice)
            case "defence":
                return _defence(notice)
            case "charges":
                return f"{counted(notice.amount, 'charge')} left" if notice.amount else "the builder is used up"
            case "left":
                return f"{counted(notice.amount, 'charge')} left" if notice.amount else "the unit is used up"
            case "name":
                return _name(notice.what)
            case "named_detail":
                return _name(notice.detail) or "no religion"
            case "pact":
                return joined(notice.what, notice.detail and f"({_name(notice.detail)})", by=" ")
            case "cause":
                return notice.what.replace("_", " ")
            case "price":
                return f"|cost={notice.amount}" * bool(notice.amount)
            case "legacy":
                person = RULES.great_people.get(notice.what)
                return counted(notice.amount, "great work") if notice.amount or not person else describe_person(person)
            case "envoy":
                return ", and as the first to come you have an envoy there" * bool(notice.amount)
            case "target":
                return _name(notice.detail) or peoples.name(notice.other)
            case "ruling":
                resolution = RULES.resolutions[notice.what]
                choice = resolution.choices.index(notice.detail) if notice.detail else None
                return describe_option(resolution, notice.amount, choice)
            case "killed":
                return f"|{counted(notice.amount, 'foreign unit')} in sight killed" * bool(notice.amount)
            case "change":
                return f"{notice.amount:+}"
            case "spoils":
                return f": {joined(notice.amount > 1 and notice.amount, notice.detail, by=' ')}" * bool(notice.detail)
            case "gift":
                return describe_gift(notice.what, notice.amount)
            case "era":
                return bare(notice.what).title()
            case "words":
                return quote(notice.what)
        raise KeyError(field)


def _name(entry: str) -> str:
    return RULES.entries[entry].name if entry in RULES.entries else bare(entry).title()


def _attack(notice: Notice) -> str:
    fight = notice.fight
    killed = notice.what and not (fight and fight.defender_health)
    return joined(fight and outcome(fight), killed and "KILLED", by="|")


def _defence(notice: Notice) -> str:
    if not (fight := notice.fight):
        return f"took {notice.amount}"
    return joined(
        f"took {fight.damage_dealt} ({fight.defender_health} HP left)",
        fight.wall_damage and f"walls -{fight.wall_damage} ({fight.walls_left} left)",
        fight.damage_taken and f"dealt {fight.damage_taken}",
        not fight.attacker_health and "KILLED it",
        by=", ",
    )
