"""How things stand at the start of a turn, read once and shared by all of the bot's advisers."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from longgame.games.civ.api.affairs import Prospects
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.tiles import BARBARIANS, FREE_CITIES, is_land
from longgame.games.civ.api.views import CitySite, ForeignUnit, OwnCity, OwnUnit, Rival, Sighting, Task, Victory
from longgame.games.civ.bots.character import WEIGHTS, Character
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Tags

Civilian = Literal["settler", "builder", "trader", "support", "cleric", "great", "spy", "band"]
Role = Literal["scout", "line", "ranged", "siege", "ship", "aircraft", Civilian]

WARLIKE = 0.6
"""The temper from which a civilization starts wars without a grudge."""

_WATCH = 4
"""Enemies this near to a city threaten it."""
_ARMY_SIZE = 3
_SITE_FLOOR = 70
_FARTHEST_COLONY = 12
_WATCHES_FROM = 80


def _role_of(kind: str) -> Role:
    unit_class = RULES.class_of(kind)
    civilians: dict[str, Role] = {"UNIT_SETTLER": "settler", "UNIT_BUILDER": "builder", "UNIT_TRADER": "trader"}
    civilians |= {"RELIGIOUS": "cleric", "GREAT_PERSON": "great", "ESPIONAGE": "spy", "MUSICAL": "band"}
    if unit_class.attack is None:
        return civilians.get(kind) or civilians.get(unit_class.id, "support")
    if unit_class.domain != "LAND":
        return "ship" if unit_class.domain == "SEA" else "aircraft"
    if unit_class.id == "RECON" and not RULES.units[kind].civ:
        return "scout"
    return "line" if unit_class.attack == "melee" else unit_class.attack


ROLES = {kind: _role_of(kind) for kind in RULES.units}
ARMY: tuple[Role, ...] = ("siege", "ranged", "line")


def might(kind: str) -> int:
    return max(RULES.units[kind].strength, RULES.units[kind].ranged)


def _tags_of(city: OwnCity) -> Tags:
    built = [RULES.base[name] for name in (*city.buildings, *city.districts)]
    facts = {"CAPITAL": city.capital, "COASTAL": city.coastal, "POPULATION_10": city.population >= 10}
    facts["DEVOUT"] = city.religion is not None
    specialties = sum(RULES.districts[district].specialty for district in city.districts)
    return frozenset([*built, *filter(facts.get, facts), *(f"SPECIALTY_{n + 1}" for n in range(specialties))])


class Outlook:
    def __init__(self, realm: Realm, character: Character) -> None:
        self.realm, self.grid, self.turn, self.character = realm, realm.grid, realm.turn, character
        self.overview = realm.overview()
        self.cities = realm.cities()
        self.units = realm.units()
        self.rivals = {rival.standing.player: rival for rival in realm.rivals()}
        self.enemies = [player for player, rival in self.rivals.items() if rival.at_war_since is not None]
        self._armed = [unit for unit in realm.foreign_units() if RULES.units[unit.kind].strength]
        self.hostiles = [unit for unit in self._armed if unit.hostile]
        self.foreign_cities = realm.foreign_cities()
        if any(
            city.owner == FREE_CITIES and self.from_home(city.at) <= _FARTHEST_COLONY for city in self.foreign_cities
        ):
            self.enemies.append(FREE_CITIES)
        self.begun = [build.item for city in self.cities for build in city.queue]
        self.roles = Counter(ROLES[kind] for kind in (*(u.kind for u in self.units), *self.begun) if kind in ROLES)
        """The units of each role, counting those that are being built."""

    @cached_property
    def temper(self) -> float:
        """With nothing else to win by, everyone is a conqueror."""
        if self.overview.victories == ("domination",):
            return 1
        return WEIGHTS.tempers.get(self.overview.civ.removeprefix("CIVILIZATION_"), WEIGHTS.usual_temper)

    @cached_property
    def prospects(self) -> list[Prospects]:
        return self.realm.prospects()

    @property
    def own(self) -> Prospects:
        return self.prospects[0]

    @cached_property
    def may_find_religion(self) -> bool:
        return self.realm.faiths().places_left > 0 and not (self.roles["great"] or self.own.religion)

    @cached_property
    def ambition(self) -> Victory:
        """One of its civilization's leanings, which the place of its first city picks, so that games differ."""
        leanings = WEIGHTS.leanings.get(self.overview.civ.removeprefix("CIVILIZATION_"), [])
        leaning = leanings[self.cities[0].at % len(leanings)] if leanings and self.cities else "science"
        wish = self.character.ambition or (leaning if leaning in self.overview.victories else "science")
        too_late = wish == "religious" and not (self.own.religion or self.may_find_religion or self.roles["great"])
        return "science" if too_late else wish

    @cached_property
    def dangers(self) -> dict[Victory, Prospects]:
        """In each race, the leading rival, if it is far enough along to be worth stopping and ahead of this bot."""
        if not self.character.watchful or self.turn < _WATCHES_FROM:
            return {}
        found = {}
        for race, alarm in WEIGHTS.alarms.items():
            if race in self.overview.victories:
                leader = max(self.prospects, key=lambda civ: civ.progress[race])
                if leader is not self.own and leader.progress[race] >= alarm:
                    found[race] = leader
        return found

    def fears(self, player: int) -> bool:
        return any(rival.player == player for rival in self.dangers.values())

    @property
    def needs_faith(self) -> bool:
        return self.ambition == "religious" or "religious" in self.dangers

    @cached_property
    def soldiers(self) -> list[OwnUnit]:
        return [unit for unit in self.units if ROLES[unit.kind] in ARMY]

    @cached_property
    def at_war(self) -> bool:
        return any(player in self.enemies and rival.standing.playing for player, rival in self.rivals.items())

    @cached_property
    def is_poor(self) -> bool:
        return self.overview.gold + 12 * (self.overview.income.gold - 2) < 0

    @cached_property
    def weights(self) -> dict[str, float]:
        """What each yield is worth, and each point of the stats that do not depend on war."""
        weights = WEIGHTS.worths | WEIGHTS.ambitions.get(self.ambition, {})
        for race in self.dangers:
            weights |= WEIGHTS.defences.get(race, {})
        if self.turn > 40 and self.overview.income.gold < 2 * len(self.cities):
            weights["gold"] = WEIGHTS.gold_when_short
        return weights if self.may_find_religion else weights | {"prophet_points": 0}

    @cached_property
    def city_tags(self) -> dict[int, Tags]:
        """By id, as near to the engine's own as the view allows."""
        return {city.id: _tags_of(city) for city in self.cities}

    @cached_property
    def reserve(self) -> int:
        """The gold that is kept for upgrades and emergencies."""
        return min(400, self.turn * 2 - 60) if self.turn > 30 else 0

    @cached_property
    def army_wanted(self) -> int:
        """A guard for each city, and more against an enemy, for a conquest, or to keep up with the neighbours."""
        guards = len(self.cities) + 1
        if self.at_war or self.objective or self.menaced:
            return guards + 6 + self.turn // 25 + min(10, self.overview.gold // 500)
        strongest = max((rival.standing.military for rival in self.rivals.values()), default=0)
        return guards + int(3 * self.temper) + 3 * (strongest > 2 * self.overview.military and self.turn > 50)

    @cached_property
    def tasks(self) -> Sequence[Task]:
        return self.realm.tasks()

    def can_colonize(self, city: OwnCity) -> bool:
        """Whether there is a site that a soldier, and so a settler, could walk to."""
        walker = min(self.soldiers, key=lambda unit: self.grid.distance(unit.at, city.at), default=None)
        return walker is not None and any(self.realm.way(walker.id, site.at) for site in self.colonies[:3])

    def from_home(self, place: int) -> int:
        return min((self.grid.distance(place, city.at) for city in self.cities), default=0)

    def nearest_city(self, place: int) -> OwnCity:
        return min(self.cities, key=lambda city: self.grid.distance(place, city.at))

    def threats_to(self, city: OwnCity) -> list[ForeignUnit]:
        return [unit for unit in self.invaders if self.grid.distance(unit.at, city.at) <= _WATCH]

    @cached_property
    def invaders(self) -> list[ForeignUnit]:
        on_land = (unit for unit in self.hostiles if ROLES[unit.kind] != "ship" and not unit.embarked)
        return [unit for unit in on_land if self.cities and self.from_home(unit.at) <= _WATCH]

    @cached_property
    def menaced(self) -> list[OwnCity]:
        """The cities near which a rival that is no friend has brought an army out of its own land, in war or peace."""
        marching = [
            unit.at
            for unit in self._armed
            if unit.owner != BARBARIANS and ROLES[unit.kind] in ARMY and not self.rivals[unit.owner].friends_until
            if (tile := self.realm.tiles[unit.at]) and tile.owner != unit.owner
        ]
        if len(marching) < _ARMY_SIZE:
            return []
        distance = self.grid.distance
        return [c for c in self.cities if sum(distance(c.at, at) <= _WATCH + 2 for at in marching) >= _ARMY_SIZE]

    def is_beset(self, city: OwnCity) -> bool:
        """Whether the enemies at its gates outweigh the defenders. Barbarians cannot take it, and count for half."""
        threat = sum(might(u.kind) * u.health // (1 + (u.owner == BARBARIANS)) for u in self.threats_to(city))
        near = (unit for unit in self.soldiers if self.grid.distance(unit.at, city.at) <= _WATCH + 1)
        return threat > 0 and threat > sum(might(unit.kind) * unit.health for unit in near)

    @cached_property
    def colonies(self) -> list[CitySite]:
        """The best places to settle, near to home and to no other settler's goal or known danger."""
        taken = [u.destination for u in self.units if u.order == "found_city" and u.destination is not None]
        taken += [place for place, mark in self.realm.landmarks().items() if mark == "camp"]
        ranked: list[tuple[int, CitySite]] = []
        for site in self.realm.city_sites():
            if site.score < _SITE_FLOOR or (len(ranked) > 40 and site.score < ranked[0][1].score - 60):
                break
            distance = self.from_home(site.at)
            if distance <= _FARTHEST_COLONY and all(self.grid.distance(site.at, other) > 3 for other in taken):
                ranked.append((site.score - 14 * distance, site))
        return [site for _, site in sorted(ranked, key=lambda pair: -pair[0])[:12]]

    @cached_property
    def objective(self) -> Sighting | None:
        """The city that the army is to take: an enemy's or, for a conqueror at peace, that of its likeliest prey."""
        if not (self.cities and self.soldiers):
            return None
        marks = [player for player, rival in self.rivals.items() if player in self.enemies or self._is_prey(rival)]
        prey = [city for player in marks for city in self._cities_of(player)]
        if FREE_CITIES in self.enemies:
            prey += (city for city in self.foreign_cities if city.owner == FREE_CITIES)
        enemy_cities = [city for city in prey if city.owner in self.enemies]

        def difficulty(city: Sighting) -> float:
            gathered = sum(self.grid.distance(unit.at, city.at) <= 4 for unit in self.soldiers)
            defences = city.strength / 5 + (city.health + city.walls) / 60
            return self.from_home(city.at) + defences - 4 * city.original_capital - gathered * (city in enemy_cities)

        return min(enemy_cities or prey, key=difficulty, default=None)

    def _cities_of(self, player: int) -> list[Sighting]:
        """Those that have been seen or, failing that, a guess at one behind the nearest of its borders."""
        if not self.rivals[player].standing.cities:
            return []
        known = [city for city in self.foreign_cities if city.owner == player]
        if known or self.temper < WARLIKE:
            return known
        tiles, neighbours = self.realm.tiles, self.grid.neighbours
        land = (place for place, tile in enumerate(tiles) if tile and tile.owner == player and is_land(tile))
        edges = [place for place in land if any(tiles[near] is None for near in neighbours[place])]
        health = RULES.numbers.city_health
        guesses = sorted(edges, key=self.from_home)[:1]
        return [Sighting("", player, place, self.turn, 1, health, 0, 0, False, ()) for place in guesses]

    def _is_prey(self, rival: Rival) -> bool:
        grudge = rival.our_grievances >= 100 or (
            self.temper > WEIGHTS.usual_temper and self.fears(rival.standing.player)
        )
        settled = len(self.cities) >= 6 or self.turn >= 90 or (self.turn >= 35 and not self.colonies)
        weak = rival.standing.military <= self.overview.military * (0.4 + self.temper) or not rival.standing.playing
        return settled and weak and (self.temper >= WARLIKE or grudge) and rival.friends_until is None
