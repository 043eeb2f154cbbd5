"""Builds, from the rules data alone, a game in which a player has some entry and some condition holds."""

from contextlib import contextmanager
from functools import cache
from itertools import product

from msgspec.structs import replace

from longgame.games.civ import maps
from longgame.games.civ.api import commands as c
from longgame.games.civ.api.commands import ChangeGovernment, ChoosePantheon, Improve, Promote, SetPolicies
from longgame.games.civ.api.tiles import CITY_CENTER, NOBODY, is_land, tags_of
from longgame.games.civ.engine import economy, land, units
from longgame.games.civ.rules import RULES, kinds, society
from longgame.games.civ.rules.effects import clauses, meets
from tests.games.civ.engine.helpers import COAST, DESERT, GRID, NUMBERS, PLAIN_CIVS, SNOW, Stage, at, ring

TOWNS = [at(11, 4), at(4, 11), at(11, 11), at(18, 3), at(25, 4), at(25, 11), at(18, 11)]


class Impossible(Exception):
    """No such scene can be built."""


@contextmanager
def altered(entry, field, value):
    """The rules with one field changed."""

    def put(value):
        setattr(entry, field, value)
        if isinstance(entry, kinds.Improvement | kinds.District):
            RULES.__dict__.pop("own_bonuses", None)
            land._land_under.cache_clear()
            land._adjacency.cache_clear()

    original = getattr(entry, field)
    put(value)
    try:
        yield
    finally:
        put(original)


@cache
def wild_tiles():
    """The tiles that really occur on maps, plainest first."""
    found = {
        replace(tile, landmark=None) for seed in (1, 2) for tile in maps.generate("pangaea", "standard", 8, seed).tiles
    }
    return sorted(found, key=lambda tile: (bool(tile.resource), bool(tile.feature), tile.river, tile.hills, repr(tile)))


def grounds_for(improvement):
    """The wild tiles that the data says can take it."""
    sites = [improvement.site] if improvement.site else []
    if improvement.id == "IMPROVEMENT_FARM":
        sites += [
            effect.when for entry in RULES.entries.values() for effect in entry.effects if effect.stat == "farmland"
        ]
    for tile in wild_tiles():
        if tile.resource:
            if RULES.resources[tile.resource].improvement == improvement.id:
                yield tile
        elif any(meets(tags_of(tile), site) for site in sites):
            yield tile


@cache
def all_tiles():
    improved = [
        replace(tile, improvement=name) for name, entry in RULES.improvements.items() for tile in grounds_for(entry)
    ]
    built = [
        replace(COAST if entry.site == COAST.terrain else SNOW, district=name)
        for name, entry in RULES.districts.items()
    ]
    return [*wild_tiles(), *improved, *built, replace(SNOW, wonder="BUILDING_STONEHENGE")]


def tile_that_is(condition, among=None):
    tile = next((tile for tile in among or all_tiles() if meets(tags_of(tile), condition)), None)
    if tile is None:
        raise Impossible(f"No tile is {condition}")
    return tile


def ways_to_meet(condition, given=frozenset()):
    """Each least set of tags that, with the given ones, meets a condition."""
    wanted = [sorted(options) for is_wanted, options in clauses(condition) if is_wanted and not options & given]
    return [tags for tags in map(frozenset, product(*wanted)) if meets(tags | given, condition)]


def civ_for(entry):
    """The one whose entry it is, or else a plain one that has nothing in its place."""
    if isinstance(entry, kinds.Civilization):
        return entry.id
    name = getattr(entry, "id", None)
    plain = (civ for civ in ("CIVILIZATION_FRANCE", *PLAIN_CIVS) if RULES.versions[civ].get(name, name) == name)
    return getattr(entry, "civ", None) or next(plain)


class Scene(Stage):
    """The land is snow, which yields nothing, so citizens work whatever else is laid out for them."""

    def __init__(self, entry=None, player=0, seats=2):
        civ = civ_for(entry)
        seats += isinstance(entry, society.Alliance)
        civs = [other for other in PLAIN_CIVS if other != civ][: seats - 1]
        civs.insert(player, civ)
        setup = {"difficulty": entry.id} if isinstance(entry, kinds.Difficulty) else {}
        super().__init__(tuple(civs), SNOW, player, minors=1, **setup)
        self.entry, self.used, self.empire.gold = entry, set(), 1e5

    def towns(self, count):
        """This many cities, the capital first."""
        return [self.capital, *(self.world.cities.get(place) or self.found(place) for place in TOWNS[: count - 1])]

    def plot(self, tile, city=None, among=None):
        """Lay a tile on an unused place in the city, by default one that is not next to its centre."""
        city = city or self.capital
        for place in among or [*ring(city.at, 2)[::2], *ring(city.at, 3), *ring(city.at, 2)]:
            is_open = place not in self.world.cities and self.world.tiles[place].owner in (NOBODY, self.player)
            if is_open and place not in self.used and GRID.distance(place, city.at) <= NUMBERS.city_reach:
                self.used.add(place)
                self.world.claim(place, city)
                self.paint(place, tile)
                self.learn(tile.resource and RULES.resources[tile.resource].needs)
                return place
        raise Impossible("The city is full")

    def improve(self, tile, improvement):
        self.learn(RULES.improvements[improvement].needs, None if is_land(tile) else "TECH_SAILING")
        place = self.plot(tile)
        self.me.do(Improve(self.spawn("UNIT_BUILDER", place).id, improvement))
        return place

    # Items

    def prepare(self, name, city=None):
        """Meet every need that the data states for an item. Returns its place, if it takes one."""
        item, city = RULES.items[name], city or self.capital
        self.learn(item.needs)
        after = getattr(item, "after", None) or ()
        for earlier in filter(None, (item.district, *([after] if isinstance(after, str) else after[:1]))):
            self.have(earlier, city)
        self.arrange(ways_to_meet(item.city)[0], city)
        if resource := getattr(item, "resource", None):
            self.empire.stockpiles[resource] = RULES.quick(NUMBERS.resource_cost)
        if isinstance(item, kinds.UnitKind):
            self.grow(max(2, city.population), city)
            if "SEA" in RULES.item_tags[name]:
                self.arrange(["COASTAL"], city)
        if not isinstance(item, kinds.Placed) or item.site is None:
            return None
        place = self._site_for(item, city)
        self.grow(max(city.population, 1 + NUMBERS.citizens_per_district * economy.specialties(city)), city)
        return place

    def _site_for(self, item, city):
        ground = tile_that_is(item.site, wild_tiles())
        if item.beside in RULES.districts:
            return self.plot(ground, city, ring(self.have(item.beside, city)))
        place = self.plot(ground, city)
        if item.beside:
            self.plot(tile_that_is(item.beside), city, ring(place))
        return place

    def have(self, name, city=None):
        """Build the civilization's version of an item, unless it is there. Returns the place of a district."""
        city, name = city or self.capital, RULES.versions[self.empire.civ].get(name, name)
        if getattr(RULES.items[name], "faith_only", False):
            self.prepare(name, city)
            self.empire.faith = 1e5
            self.me.do(c.Purchase(city.id, name, "faith"))
        elif name != CITY_CENTER and name not in (*city.districts, *city.buildings, *self.empire.projects):
            self.build(name, self.prepare(name, city), city)
        return city.districts.get(name, city.at)

    def arrange(self, tags, city=None):
        """Give a city these tags."""
        city = city or self.capital
        for tag in sorted(tags):
            kind, _, count = tag.partition("_")
            if tag in RULES.items:
                self.have(tag, city)
            elif tag in ("COASTAL", "DESERT"):
                if tag not in economy.city_tags(self.world, city):
                    self.plot(COAST if tag == "COASTAL" else DESERT, city, ring(city.at))
            elif tag == "RIVER":
                self.paint(city.at, river=True)
            elif tag == "DEVOUT":
                self.convert(city, self.empire.religion or "RELIGION_SHINTO")
            elif tag == "HOLY_CITY":
                self.empire.religion or self.found_religion()
            elif tag == "GARRISONED":
                self.spawn("UNIT_WARRIOR", city.at)
                self.next_turn()
            elif tag == "HAPPY":
                for luxury in [entry for entry in RULES.resources.values() if entry.kind == "LUXURY"][:7]:
                    self.plot(tile_that_is(f"{luxury.id} IMPROVED"), city)
            elif kind == "POPULATION":
                self.grow(max(city.population, int(count)), city)
            elif kind == "SPECIALTY":
                for district in [entry for entry in RULES.districts.values() if entry.specialty][: int(count)]:
                    self.have(district.id, city)
            elif tag != "CAPITAL":
                raise Impossible(f"No way is known to make a city {tag}")

    # Having the entry

    def adopt(self, government):
        self.learn(government.needs)
        if self.empire.government != government.id:
            self.me.do(ChangeGovernment(government.id))

    def employ(self, governor, *promotions):
        self.learn("CIVIC_DEFENSIVE_TACTICS")
        self.me.do(c.AppointGovernor(governor))
        for promotion in filter(None, promotions):
            self.me.do(c.PromoteGovernor(governor, promotion))
        self.me.do(c.AssignGovernor(self.capital.id, governor))
        self.next_turn(NUMBERS.loyalty.settling_turns)

    def enact(self, resolution, option):
        self.call_congress(resolution.id)
        self.me.do(c.QueueVotes((c.Vote(resolution.id, option, 0 if resolution.choices else self.player),)))
        self.next_turn()

    def acquire(self, field=""):
        """Come by the entry as a player does. Units, promotions and improvements come with `unit` and `plot`."""
        match entry := self.entry:
            case kinds.Belief(kind="FOLLOWER" | "FOUNDER"):
                self.have("DISTRICT_HOLY_SITE")
                self.found_religion(**{entry.kind.lower(): entry.id})
            case kinds.Belief(kind="ENHANCER"):
                self.have("DISTRICT_HOLY_SITE")
                self.found_religion()
                self.have("UNIT_APOSTLE")
                self.me.do(c.Evangelize(self.me.units()[-1].id, entry.id))
            case society.GreatPerson():
                self.have(RULES.callings[entry.calling].district)
                self.me.do(c.Activate(self.person(entry.id).id))
            case society.Governor():
                self.employ(entry.id)
            case society.GovernorPromotion():
                self.employ(entry.governor, entry.after, entry.id)
            case society.Dedication():
                self.world.state.era, self.empire.age = 1, "golden"
                self.me.do(c.Dedicate(entry.id))
            case society.Alliance():
                self.ally(entry.id, other=2)
            case society.CityState():
                self.minor(entry.id, NUMBERS.city_states.suzerain)
            case society.CityStateKind():
                name = next(each.id for each in RULES.city_states.values() if each.kind == entry.id)
                self.minor(name, NUMBERS.city_states.tiers[-1])
            case society.Resolution():
                self.enact(entry, " ab".index(field))
            case kinds.Research():
                self.learn(entry.id)
            case kinds.Government():
                self.adopt(entry)
            case kinds.Policy():
                self.learn(entry.needs)
                self.adopt(next(each for each in RULES.governments.values() if each.slots.get("WILDCARD")))
                self.me.do(SetPolicies({len(self.empire.policies) - 1: entry.id}))
            case kinds.Belief():
                self.empire.faith = self.me.politics().pantheon_price
                self.me.do(ChoosePantheon(entry.id))
            case kinds.Placed() | kinds.Project():
                self.have(entry.id)

    def unit(self, kind, place, **fields):
        """A unit that has earned the entry, if that is a promotion. An aircraft gets a city to stand in."""
        if self.world.layer_of(kind) is None and place not in self.world.cities:
            if place in self.world.claims:
                raise Impossible(f"{kind} stands only in a city")
            self.found(place)
        elif "SEA" in RULES.item_tags[kind]:
            self.paint(place, COAST)
        unit = self.spawn(kind, place)
        while isinstance(self.entry, kinds.Promotion) and self.entry.id not in unit.promotions:
            unit.experience = units.next_promotion(unit)
            if not (choices := self.me.unit(unit.id).promotion_choices):
                raise Impossible(f"{kind} runs out of promotions")
            self.me.do(Promote(unit.id, self.entry.id if self.entry.id in choices else choices[0]))
            units.refresh(self.world, unit)
        for name, value in fields.items():
            setattr(unit, name, value)
        return unit
