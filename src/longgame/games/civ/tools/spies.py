"""The tools for spies."""

from typing import Literal

from longgame.games.civ.api import commands
from longgame.games.civ.api.affairs import Spy
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.reading import read_place
from longgame.games.civ.tools.words import bare, joined, lines, listed, turns

Errand = Literal[
    "travel",
    "COUNTERSPY",
    "GAIN_SOURCES",
    "SIPHON_FUNDS",
    "STEAL_TECH_BOOST",
    "SABOTAGE_PRODUCTION",
    "GREAT_WORK_HEIST",
    "RECRUIT_PARTISANS",
    "NEUTRALIZE_GOVERNOR",
    "FABRICATE_SCANDAL",
    "DISRUPT_ROCKETRY",
]


class GetSpies(Query):
    """Your spies, where they are, and what they can do there."""

    def answer(self, realm: Realm) -> str:
        espionage = realm.espionage()
        if not espionage.capacity:
            return f"You are allowed no spies before {RULES.units['UNIT_SPY'].needs or 'a civic grants one'}."
        names = {city.at: city.name for city in realm.cities()} | {
            city.at: city.name for city in realm.foreign_cities()
        }
        return lines(
            f"Spies: {len(espionage.spies)} of {espionage.capacity}. get_rules espionage explains missions.",
            *(_spy(realm, spy, names) for spy in espionage.spies),
        )


def _spy(realm: Realm, spy: Spy, names: dict[int, str]) -> str:
    def place(at: int) -> str:
        return joined(names.get(at), realm.grid.label(at), by=" ")

    if spy.destination is not None:
        doing = joined(
            f"reaches {place(spy.destination)} in {turns(spy.turns_left)}",
            spy.mission and f"then {bare(spy.mission)}",
            by=", ",
        )
    elif spy.mission:
        doing = joined(bare(spy.mission), spy.turns_left and f"{turns(spy.turns_left)} left", by=", ")
    else:
        missions = realm.missions(spy.unit, spy.at) if spy.at in names else {}
        doing = joined("IDLE", listed("can do here", (f"{bare(name)} {odds}%" for name, odds in missions.items())))
    return joined(f"Spy [id:{spy.unit}] rank {spy.rank} in {place(spy.at)}", doing)


class SpyAction(Action):
    """Send a spy to a known city. With a mission, it travels there if need be and begins."""

    unit_id: int
    action: Errand
    target_x: int
    target_y: int

    def command(self, realm: Realm) -> commands.Command:
        mission = None if self.action == "travel" else f"MISSION_{self.action}"
        return commands.SendSpy(self.unit_id, read_place(realm, self.target_x, self.target_y), mission)
