"""The truth about every civilization: how each stands in the races, and the record's frame."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from longgame.core.game import Data
from longgame.games.civ.api import races
from longgame.games.civ.api.affairs import Age, Prospects
from longgame.games.civ.api.tiles import BARBARIANS
from longgame.games.civ.api.views import Standing, Victory
from longgame.games.civ.civ6.bridge import Bridge
from longgame.games.civ.rules.rulebase import Rules


class Figures(Standing, frozen=True):
    """`flocks` counts its cities by their religion."""

    tourism: int
    domestic_tourists: int
    visiting_tourists: int
    religion: str | None
    follows: str | None
    flocks: dict[str, int]
    diplomatic_points: int
    favor: int
    favor_per_turn: int
    suzerainties: int
    alliances: int
    age: Age
    era_score: int
    nuclear_devices: int


class Town(NamedTuple):
    """As in a frame's `city_list`."""

    at: int
    name: str
    population: int
    health: int
    walls: int
    original_capital: bool
    producing: str | None
    loyalty: int
    religion: str | None


class Estate(Struct):
    """What any player holds. The fields with defaults are those of civilizations, but for `suzerain`."""

    player: int
    civ: str
    city_list: list[Town]
    units: dict[str, list[int]]
    food: float
    production: float
    territory: int
    wonders: list[str]
    suzerain: int | None = None
    gold: int = 0
    faith: int = 0
    faith_per_turn: float = 0
    era: str | None = None
    government: str | None = None
    research: list[str | None] = []
    known: set[str] = set()
    hidden: list[str] = []
    met: list[int] = []
    wars: list[int] = []
    attacked: list[int] = []


class Census(NamedTuple):
    figures: dict[int, Figures]
    estates: dict[int, Estate]

    @classmethod
    def take(cls, bridge: Bridge) -> "Census":
        figures, estates = bridge.ask("figures", list[Figures]), bridge.ask("estates", list[Estate])
        return cls({civ.player: civ for civ in figures}, {estate.player: estate for estate in estates})

    def names(self, player: int, role: str) -> dict[int, str]:
        """Each player's name in the record. Two leaders of one civilization are told apart by number."""
        names = {player: role, BARBARIANS: "barbarians"}
        for other, estate in self.estates.items():
            name = estate.civ.removeprefix("CIVILIZATION_").lower()
            names.setdefault(other, f"{name}_{other}" if name in names.values() else name)
        return names


def prospects_of(civ: Figures, everyone: Sequence[Figures], rules: Rules) -> Prospects:
    """By the same yardsticks as our own game's, so that one analysis serves both."""
    playing, numbers, creed = [other for other in everyone if other.playing], rules.numbers, civ.religion or ""
    needed = 1 + max((other.domestic_tourists for other in playing if other.player != civ.player), default=0)
    majorities = [(other.flocks.get(creed, 0), other.cities // 2 + 1) for other in playing]
    progress: dict[Victory, float] = {
        "science": (len(civ.space_projects) + civ.light_years / numbers.light_years) / (len(rules.space_race) + 1),
        "culture": civ.visiting_tourists / needed,
        "religious": sum(map(min, majorities)) / max(1, sum(majority for _, majority in majorities)),
        "diplomatic": civ.diplomatic_points / numbers.congress.points,
        "domination": civ.capitals / len(everyone) if civ.capitals > 1 else 0,
    }
    same = {name: getattr(civ, name) for name in Prospects.__struct_fields__ if name in Figures.__struct_fields__}
    return Prospects(
        **same,
        progress={race: min(1.0, int(1000 * share) / 1000) * civ.playing for race, share in progress.items()},
        tourists_needed=needed,
        tourists_per_turn=0,
        great_works=0,
        religion_cities=sum(held for held, _ in majorities),
        converted_civs=sum(held >= majority for held, majority in majorities),
        civs_playing=len(playing),
    )


def civs_of(bridge: Bridge, census: Census, rules: Rules, names: dict[int, str], victories: Sequence[Victory]) -> Data:
    """A frame's `civs`. Figures that the game does not give are left out."""
    everyone, civs = list(census.figures.values()), {}
    for player, civ in census.figures.items():
        estate, chances = census.estates[player], prospects_of(civ, everyone, rules)
        explored, in_sight = bridge.ask("sight", tuple[list[int], list[int]], player)
        told: Data = msgspec.to_builtins(civ) | msgspec.to_builtins(chances) | msgspec.to_builtins(estate)
        for key in ("flocks", "tourists_per_turn", "great_works", "wonders", "suzerain", "known", "attacked"):
            del told[key]
        civs[names[player]] = told | {
            "space_projects": len(civ.space_projects),
            "kit": [item.id for item in rules.uniques.get(civ.civ, ()) if item.needs in (None, *estate.known)],
            "threats": races.threats(chances, victories),
            "seen_by": [names[other] for other in estate.met if civ.playing and census.figures[other].playing],
            "explored": explored,
            "in_sight": in_sight,
        }
    return civs


def others_of(census: Census, rules: Rules) -> Data:
    """A frame's `minors` and `barbarians`."""
    minors = [
        {
            "player": player,
            "id": estate.civ,
            "kind": rules.city_states[estate.civ].kind if estate.civ in rules.city_states else None,
            "suzerain": estate.suzerain,
            "city_list": msgspec.to_builtins(estate.city_list),
        }
        for player, estate in census.estates.items()
        if player not in census.figures and estate.city_list
    ]
    horde = census.estates.get(BARBARIANS)
    return {"minors": minors, "barbarians": horde.units if horde else {}}
