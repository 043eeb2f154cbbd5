"""A small hand-built game. Positions are arranged directly, and all that is under test goes through `EngineRealm`."""

from itertools import combinations

import msgspec
import pytest

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Activate, Answer, EndTurn, FoundReligion, MakeGesture, Produce, Propose
from longgame.games.civ.api.grid import grid_of
from longgame.games.civ.api.tiles import BARBARIANS, Tile
from longgame.games.civ.engine import building, cities, city_states, religion, research, units
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.engine.setup import Atlas, Setup
from longgame.games.civ.engine.turns import start_game
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

NUMBERS = RULES.numbers
GRASS, PLAINS, DESERT, SNOW = (Tile(f"TERRAIN_{name}") for name in ("GRASS", "PLAINS", "DESERT", "SNOW"))
COAST, OCEAN, MOUNTAIN = (Tile(f"TERRAIN_{name}") for name in ("COAST", "OCEAN", "MOUNTAIN"))
HILLS, RIVER = Tile("TERRAIN_PLAINS", hills=True), Tile("TERRAIN_GRASS", river=True)
WOODS = Tile("TERRAIN_GRASS", feature="FEATURE_FOREST")

# Their abilities touch little: a cleared camp, a captured city, wonders and a happy city.
PLAIN_CIVS = ("CIVILIZATION_SUMERIA", "CIVILIZATION_FRANCE", "CIVILIZATION_MACEDON", "CIVILIZATION_SCOTLAND")
GRID = grid_of(36, 18)
at = GRID.at
HOMES = (at(4, 4), at(31, 4), at(31, 13), at(18, 16))
OUTPOSTS = (at(4, 15), at(24, 1))
FIELD = at(16, 8)
"""Out of everyone's sight. `FIELD + 1` is the next tile east."""


class Stage:
    """Each civilization has its capital at `HOMES`, and no units. It is the turn of `player`, whose realm is `me`."""

    def __init__(self, civs=2, ground=GRASS, player=0, settled=True, minors=0, **setup):
        civs = PLAIN_CIVS[:civs] if isinstance(civs, int) else civs
        atlas = Atlas(GRID.width, GRID.height, [ground] * GRID.size, list(HOMES[: len(civs)]), OUTPOSTS[:minors])
        self.world = start_game(Setup(civs, **{"barbarians": False} | setup), atlas, seed=1)
        self.player, self.other = player, 1 - player
        self.realms = [EngineRealm(self.world, seat) for seat in range(len(civs))]
        self.me, self.rival, self.empire = self.realms[player], self.realms[self.other], self.world.empires[player]
        if settled:
            for empire in self.world.civs:
                settler, *escort = empire.units.values()
                cities.found(self.world, settler)
                for unit in escort:
                    self.world.remove(unit)
                empire.news.clear()
            self.capital, self.their_capital = (self.world.cities[HOMES[seat]] for seat in (player, self.other))
        self.pass_to(player)

    # Arranging

    def paint(self, places, tile=None, **changes):
        """Lay a tile's ground, or change some fields, leaving the owner and any city as they are."""
        ground = {name: getattr(tile, name) for name in Tile.__struct_fields__ if name != "owner"} if tile else {}
        for place in [places] if isinstance(places, int) else places:
            kept = {"district": "DISTRICT_CITY_CENTER", "road": True} if place in self.world.cities else {}
            self.world.change_tile(place, **ground | changes | kept)

    def spawn(self, kind, place, owner=None, **fields):
        """A unit that is ready to move."""
        unit = units.raise_unit(self.world, self.player if owner is None else owner, kind, place)
        units.refresh(self.world, unit)
        for name, value in fields.items():
            setattr(unit, name, value)
        return unit

    def foe(self, kind, place, **fields):
        """A unit of the rival, with which there is then war."""
        self.declare_war()
        return self.spawn(kind, place, self.other, **fields)

    def barbarian(self, kind, place, **fields):
        return self.spawn(kind, place, BARBARIANS, **fields)

    def camp(self, place):
        self.world.state.camps[place] = 999
        self.paint(place, landmark="camp")

    def found(self, place, owner=None):
        cities.found(self.world, self.spawn("UNIT_SETTLER", place, owner))
        return self.world.cities[place]

    def grow(self, population, city=None):
        cities.resize(self.world, city or self.capital, population)

    def learn(self, *subjects, player=None):
        """Each subject, and all that leads to it."""
        empire = self.world.empires[self.player if player is None else player]
        known = self.world.books[empire.id].known
        for subject in subjects:
            for step in research.road_to(subject, known) if subject and subject not in known else ():
                research.learn(self.world, empire, step)

    def install(self, item, place=None, city=None):
        """Put a building or district in a city, whatever it would need."""
        city = city or self.capital
        if place is not None:
            self.world.claim(place, city)
        building.complete(self.world, city, RULES.items[item], place)

    def build(self, item, place=None, city=None):
        """Order an item as a player would, and pay for it at once."""
        city = city or self.capital
        self.me.do(Produce(city.id, item, place))
        city.progress[item] = 1e6
        building.work_on_queue(self.world, city, 0)
        assert not city.queue, f"{item} was ordered, but could not be finished"
        city.spare_production = 0.0

    def meet(self):
        self.world.meet(self.player, self.other)

    def declare_war(self):
        self.meet()
        if not self.world.at_war(self.player, self.other):
            self.world.empires[self.player].relations[self.other].denounced_on = -NUMBERS.denounce_notice
            self.me.do(MakeGesture(self.other, "formal_war"))

    def agree(self, kind, other=None, **terms):
        """A proposal that the other accepts in its turn."""
        other = self.other if other is None else other
        self.world.meet(self.player, other)
        self.me.do(Propose(other, kind, **terms))
        self.pass_to(other)
        self.realms[other].do(Answer(self.player, kind, accept=True))
        self.pass_to(self.player)

    def ally(self, kind="ALLIANCE_MILITARY", other=None):
        other = self.other if other is None else other
        for player in (self.player, other):
            self.learn("CIVIC_CIVIL_SERVICE", player=player)
        self.agree("friendship", other)
        self.agree("alliance", other, alliance=kind)

    def person(self, name, place=None):
        """A great person, ready to be used."""
        entry = RULES.great_people[name]
        kind, place = RULES.callings[entry.calling].unit, self.capital.at if place is None else place
        return self.spawn(kind, place, identity=name, charges=entry.works)

    def found_religion(self, follower="BELIEF_ZEN_MEDITATION", founder="BELIEF_TITHE", name="RELIGION_TAOISM"):
        if "DISTRICT_HOLY_SITE" not in self.capital.districts:
            self.install("DISTRICT_HOLY_SITE", self.capital.at - GRID.width)
        self.me.do(Activate(self.person("PERSON_LAOZI").id))
        self.me.do(FoundReligion(name, follower, founder))

    def convert(self, city, name="RELIGION_SHINTO"):
        """To a religion, whether or not anyone has founded it."""
        religion.press(self.world, city, name, 5000, purge=100)

    def minor(self, name=None, envoys=0, index=0):
        """A city-state that has been met, where the player has this many envoys."""
        minor = self.world.city_states[index]
        minor.civ = name or minor.civ
        self.world.meet(self.player, minor.id)
        city_states.set_envoys(self.world, self.empire, minor.id, envoys)
        return minor

    def call_congress(self, *agenda):
        """It sits at the end of this turn, and everyone has met."""
        congress = self.world.state.congress
        self.world.state.era = max(self.world.state.era, NUMBERS.eras.index(NUMBERS.congress.era))
        congress.next_session, congress.agenda = self.world.state.turn, list(agenda)
        for one, other in combinations(range(len(self.realms)), 2):
            self.world.meet(one, other)

    def reveal(self):
        self.world.reveal_map(self.empire)

    # Playing

    def pass_to(self, player):
        state = self.world.state
        while state.active != player and not state.ending:
            self.realms[state.active].do(EndTurn(regardless=True))

    def next_turn(self, turns=1):
        for _ in range(turns):
            self.realms[self.world.state.active].do(EndTurn(regardless=True))
            self.pass_to(self.player)

    def refuses(self, command, words):
        """The active player's command is refused in these words, by `obstacle` too, and nothing changes."""
        realm, before = self.realms[self.world.state.active], self.world.snapshot()
        with pytest.raises(Illegal, match=words) as refusal:
            realm.do(command)
        assert realm.obstacle(command) == str(refusal.value)
        assert self.world.snapshot() == before

    # Looking

    def city(self):
        return self.me.city(self.capital.id)

    def option(self, item):
        return next((option for option in self.me.build_options(self.capital.id) if option.item == item), None)

    def kinds(self):
        return [unit.kind for unit in self.me.units()]


def kinds_of(notices):
    return [notice.kind for notice in notices]


def ring(place, radius=1):
    return [near for near in GRID.within(place, radius) if GRID.distance(place, near) == radius]


def restored(world, snapshot=None):
    """The world as a resumed game would have it, after a trip through JSON."""
    saved = msgspec.json.encode(snapshot or world.snapshot())
    return World.restore(world.setup, world.seed, msgspec.json.decode(saved))
