"""One civilization's window on our own engine."""

from collections.abc import Mapping, Sequence
from typing import Literal

from longgame.core.errors import Illegal
from longgame.games.civ.api import affairs, views
from longgame.games.civ.api.commands import Command, Hold, Terms, Upgrade
from longgame.games.civ.api.grid import Grid
from longgame.games.civ.api.notices import Fight, Notice
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.engine import (
    advisors,
    ages,
    cities,
    city_states,
    combat,
    congress,
    diplomacy,
    economy,
    governors,
    great_people,
    land,
    loyalty,
    nuclear,
    opinion,
    paths,
    preaching,
    production,
    proposals,
    prospects,
    religion,
    reports,
    spies,
    strength,
    tourism,
    trade,
    turns,
    units,
    victory,
    works,
)
from longgame.games.civ.engine.dispatch import check, find_city, find_unit, require_place
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import TRADER, World
from longgame.games.civ.rules import RULES, kinds

_DECISIVE = ("city_captured", "city_liberated")
"""These can end the game in the middle of a turn. Any other win is found when the turn passes on."""


class EngineRealm:
    """Implements `api.realm.Realm`, which documents each method."""

    def __init__(self, world: World, player: int) -> None:
        self._world, self._empire, self._chart = world, world.empires[player], world.charts[player]
        self.player, self.civ = player, self._empire.civ
        self.grid: Grid = world.grid
        self.tiles: Sequence[Tile | None] = self._chart.tiles

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EngineRealm) and self._all_shown() == other._all_shown()

    def __repr__(self) -> str:
        return f"<Realm of player {self.player} in turn {self.turn}>"

    def _all_shown(self) -> list[object]:
        empire = [self.overview(), self.news(), self.blockers(), self.studies("tech"), self.studies("civic")]
        empire += [self.politics(), self.holdings(), self.trade(), self.rivals(), self.proposals(), self.deals()]
        empire += [self.prospects(), self.embassies(), self.congress(), self.faiths(), self.congregations(), self.era()]
        empire += [self.candidates(), self.galleries(), self.governors(), self.espionage(), self.arsenal()]
        seen = [self.tiles, self.foreign_units(), self.foreign_cities(), self.city_sites(), self.tasks()]
        return [*empire, *seen, self.units(), self.cities(), [self.build_options(city) for city in self._empire.cities]]

    @property
    def turn(self) -> int:
        return self._world.state.turn

    def do(self, command: Command) -> list[Notice]:
        world = self._world
        deed = check(world, self._empire, command)
        results: list[Notice] = []
        world.results = results
        deed()
        if any(notice.kind in _DECISIVE for notice in results):
            victory.check_victory(world)
        world.results = None
        return results

    def obstacle(self, command: Command) -> str | None:
        try:
            check(self._world, self._empire, command)
        except Illegal as refusal:
            return str(refusal)
        return None

    def rest_idle_units(self) -> list[Notice]:
        notices: list[Notice] = []
        for unit in self.units():
            if unit.idle:
                notices += self.do(Hold(unit.id, "skip" if self.obstacle(Hold(unit.id, "fortify")) else "fortify"))
        return notices

    def overview(self) -> views.Overview:
        return reports.overview(self._world, self._empire)

    def news(self) -> Sequence[Notice]:
        return self._empire.news

    def blockers(self) -> list[views.Blocker]:
        return turns.blockers(self._world, self._empire)

    # The map

    def in_sight(self, place: int) -> bool:
        return self._chart.watchers[place] > 0

    def tile_yields(self, place: int) -> kinds.Yields:
        tile, books, city = self.tiles[place], self._world.books[self.player], self._world.claims.get(place)
        bonuses = books.of_city(city) if city and city.owner == self.player else books.bonuses
        return land.land_of(bonuses)[tile] if tile else kinds.Yields()

    def landmarks(self) -> Mapping[int, str]:
        return dict(sorted(self._chart.landmarks.items()))

    def foreign_units(self) -> list[views.ForeignUnit]:
        world, watchers, player = self._world, self._chart.watchers, self.player
        seen = [
            unit
            for layer in (world.soldiers, world.civilians)
            for place, unit in layer.items()
            if watchers[place] and unit.owner != player
        ]
        return [
            views.ForeignUnit(
                *(u.owner, u.kind, u.at, u.health, units.is_embarked(world, u), world.at_war(player, u.owner)),
                u.identity if u.identity in RULES.religions else None,
            )
            for u in sorted(seen, key=lambda unit: unit.at)
        ]

    def foreign_cities(self) -> list[views.Sighting]:
        world, known = self._world, sorted(self._empire.sightings.items())
        return [world.sighting(world.cities[place]) if self.in_sight(place) else last for place, last in known]

    def city_sites(self) -> Sequence[views.CitySite]:
        return advisors.city_sites(self._world, self._empire)

    def tasks(self) -> Sequence[views.Task]:
        return advisors.tasks(self._world, self._empire)

    # Units

    def units(self) -> list[views.OwnUnit]:
        return [reports.own_unit(self._world, unit) for unit in self._empire.units.values()]

    def unit(self, unit: int) -> views.OwnUnit:
        return reports.own_unit(self._world, find_unit(self._empire, unit))

    def _passage(self, unit: int) -> paths.Passage | None:
        found = find_unit(self._empire, unit)
        return None if self._world.layer_of(found.kind) is None else paths.Passage(self._world, found)

    def way(self, unit: int, to: int) -> views.Way | None:
        require_place(self._world, to)
        passage = self._passage(unit)
        steps = passage.find(to) if passage else None
        return views.Way(tuple(steps), passage.turns_along(steps)) if passage and steps is not None else None

    def reach(self, unit: int) -> Mapping[int, float]:
        passage = self._passage(unit)
        return passage.reach()[0] if passage else {}

    def distances(self, unit: int, to: int) -> Mapping[int, float]:
        return paths.distances(self._world, self.player, paths.gait_of(self._world, find_unit(self._empire, unit)), to)

    def targets(self, unit: int) -> list[int]:
        found = find_unit(self._empire, unit)
        return combat.targets(self._world, found) or preaching.opponents(self._world, found)

    def forecast(self, unit: int, target: int, standing_at: int | None = None) -> Fight:
        attacker = find_unit(self._empire, unit)
        place = attacker.at if standing_at is None else standing_at
        for each in (place, target):
            require_place(self._world, each)
        if preaching.is_religious(attacker):
            return preaching.forecast(self._world, attacker, target)
        if not RULES.class_of(attacker.kind).attack:
            raise Illegal(f"{attacker.kind} cannot attack.")
        if not self.in_sight(place):
            raise Illegal("A fight can be forecast only from a place in sight.")
        return strength.forecast(self._world, attacker, place, combat.require_foe(self._world, attacker, target))

    def works(self, place: int) -> list[str]:
        return works.works_at(self._world, self._empire, place)

    def upgrade_offer(self, unit: int) -> views.UpgradeOffer | None:
        world, found = self._world, find_unit(self._empire, unit)
        kind = units.successor(world, self._empire, found.kind)
        return (
            views.UpgradeOffer(kind, units.upgrade_price(world, found, kind), self.obstacle(Upgrade(unit)))
            if kind
            else None
        )

    # Cities

    def cities(self) -> list[views.OwnCity]:
        return [reports.own_city(self._world, city) for city in self._empire.cities.values()]

    def city(self, city: int) -> views.OwnCity:
        return reports.own_city(self._world, find_city(self._empire, city))

    def build_options(self, city: int, for_sale: bool = False) -> list[views.BuildOption]:
        return reports.build_options(self._world, find_city(self._empire, city), for_sale)

    def sites(self, city: int, item: str) -> list[views.Site]:
        world, found, entry = self._world, find_city(self._empire, city), RULES.items.get(item)
        if not isinstance(entry, kinds.Placed) or entry.site is None:
            raise Illegal(f"{item} is neither a district nor a wonder, so it takes no tile.")
        yields, sites = land.land_of(world.books[self.player].of_city(found)), []
        for place in production.sites(world, found, entry):
            gain = land.adjacency(world, found, item, place) if item in RULES.districts else kinds.Yields()
            sites.append(views.Site(place, gain, yields[self.tiles[place] or world.tiles[place]]))
        return sorted(sites, key=lambda site: (-sum(site.adjacency), economy.worth(site.displaced)))

    def tile_offers(self, city: int) -> list[views.TileOffer]:
        world, found = self._world, find_city(self._empire, city)
        places = cities.frontier(world, found)
        return [views.TileOffer(at, cities.tile_price(world, found, at), self.tile_yields(at)) for at in places]

    def strike_targets(self, city: int) -> dict[int, Fight]:
        world, found = self._world, find_city(self._empire, city)
        return {foe.at: strength.forecast_strike(world, found, foe) for foe in combat.strike_targets(world, found)}

    # The empire

    def studies(self, tree: Literal["tech", "civic"]) -> views.Studies:
        return reports.studies(self._world, self._empire, tree)

    def politics(self) -> views.Politics:
        return reports.politics(self._world, self._empire)

    def holdings(self) -> views.Holdings:
        world, empire = self._world, self._empire
        cap = int(world.books[self.player].bonuses("stockpile_cap"))
        mined = economy.extraction(world, empire)
        return views.Holdings(dict(economy.luxuries(world, empire)), dict(empire.stockpiles), mined, cap)

    def trade(self) -> views.Trade:
        traders = [unit for unit in self._empire.units.values() if unit.kind == TRADER]
        routes = tuple(reports.route(self._world, unit, unit.link) for unit in traders if unit.link)
        idle = tuple(unit.id for unit in traders if not unit.link)
        return views.Trade(production.route_capacity(self._world, self._empire), routes, idle)

    def route_offers(self, unit: int) -> list[views.Route]:
        trader = find_unit(self._empire, unit)
        return [reports.route(self._world, trader, link) for link in trade.offers(self._world, trader).values()]

    # The others

    def standing(self) -> views.Standing:
        return victory.standing(self._world, self._empire)

    def rivals(self) -> list[views.Rival]:
        world = self._world
        return [reports.rival(world, self._empire, world.empires[other]) for other in sorted(self._empire.relations)]

    def met(self) -> Mapping[int, str]:
        return {
            other: self._world.empires[other].civ for other in sorted((*self._empire.relations, *self._empire.ties))
        }

    def space_racers(self) -> list[views.Standing]:
        racers = (rival for rival in self._playing_rivals() if any(map(RULES.is_space_project, rival.projects)))
        return [victory.standing(self._world, rival) for rival in racers]

    def _playing_rivals(self) -> list[Empire]:
        return [civ for civ in self._world.civs if civ.playing and civ.id in self._empire.relations]

    def prospects(self) -> list[affairs.Prospects]:
        return [prospects.prospects(self._world, civ) for civ in (self._empire, *self._playing_rivals())]

    def opinion(self, holder: int, subject: int) -> affairs.Reasons:
        if self.player not in (holder, subject):
            raise Illegal("What others think of each other is not known.")
        diplomacy.relation_with(self._world, self._empire, subject if holder == self.player else holder)
        return opinion.opinion(self._world, self._world.empires[holder], self._world.empires[subject])

    def civilizations(self) -> int:
        return len(self._world.civs)

    def tradable(self, player: int) -> Terms:
        if player != self.player:
            diplomacy.relation_with(self._world, self._empire, player)
        return proposals.tradable(self._world, self._world.empires[player], self._empire)

    def proposals(self) -> list[views.Proposal]:
        return proposals.waiting_for(self._world, self._empire)

    def deals(self) -> list[views.Deal]:
        return [deal for deal in self._world.state.deals if self.player in (deal.giver, deal.taker)]

    def embassies(self) -> affairs.Embassies:
        return city_states.embassies(self._world, self._empire)

    def congress(self) -> affairs.Congress:
        return congress.view(self._world, self._empire)

    # Religion and culture

    def faiths(self) -> affairs.Faiths:
        return religion.faiths(self._world, self._empire)

    def congregations(self) -> list[affairs.Congregation]:
        return religion.congregations(self._world, self._empire)

    def candidates(self) -> list[affairs.Candidate]:
        return great_people.candidates(self._world, self._empire)

    def venues(self, unit: int) -> list[int]:
        return [city.id for city in great_people.venues(self._world, find_unit(self._empire, unit))]

    def galleries(self) -> list[affairs.Gallery]:
        return tourism.galleries(self._world, self._empire)

    # Holding the empire together, and breaking others

    def loyalty(self, city: int) -> affairs.Reasons:
        return loyalty.changes(self._world, find_city(self._empire, city))

    def governors(self) -> affairs.Governors:
        return governors.view(self._world, self._empire)

    def era(self) -> affairs.Era:
        return ages.view(self._world, self._empire)

    def espionage(self) -> affairs.Espionage:
        return spies.view(self._world, self._empire)

    def missions(self, unit: int, at: int) -> dict[str, int]:
        require_place(self._world, at)
        return spies.missions(self._world, find_unit(self._empire, unit), at)

    def arsenal(self) -> affairs.Arsenal:
        return nuclear.view(self._world, self._empire)
