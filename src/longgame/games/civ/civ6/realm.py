"""The real game's answers, as the views that the tools read."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, Literal, NoReturn, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from longgame.core.errors import Illegal
from longgame.core.game import Data
from longgame.games.civ.api import affairs, views
from longgame.games.civ.api.commands import Terms, Vote
from longgame.games.civ.api.grid import Grid, grid_of
from longgame.games.civ.api.notices import Fight, Notice
from longgame.games.civ.api.tiles import NOBODY, Tile
from longgame.games.civ.civ6.bridge import CORE, UI, Bridge, either
from longgame.games.civ.civ6.census import Figures, prospects_of
from longgame.games.civ.civ6.chart import Chart, Cylinder, Seen, task_on, works_on
from longgame.games.civ.civ6.rules import read_rules, worded
from longgame.games.civ.rules.kinds import Yields

T = TypeVar("T")

_HARMS = {"Auto End Turn": "end turns that are not finished", "Advisor": "hold up the game with its popups"}


class Setup(Struct):
    player: int
    civ: str
    difficulty: str
    width: int
    height: int
    wraps: bool
    last_turn: int | None
    victories: tuple[views.Victory, ...]
    unwanted_options: list[Literal["Auto End Turn", "Advisor"]]

    def objections(self) -> str:
        told = (f"Turn off {name} in the game's options, or it would {_HARMS[name]}." for name in self.unwanted_options)
        return " ".join(told)


class Purse(Struct):
    gold: int
    faith: int
    faith_per_turn: float
    upkeep: int
    unit_upkeep: int
    era: str


class _Item(Struct):
    resolution: str
    of_players: bool
    targets: list[int | str]


class _Passed(Struct):
    resolution: str
    option: int
    target: int | str


class Session(Struct):
    """`waits` is true while the Congress sits and has yet to get our votes."""

    next_session: int | None
    agenda: list[_Item]
    passed: list[_Passed]
    ballot: tuple[Vote, ...] | None
    waits: bool
    vote_price: int | None
    favor: int
    favor_per_turn: int


class Lookout:
    """All of a `Realm` that only looks. Answers are kept until `forget`, so that a tool asks for each once."""

    def __init__(self, bridge: Bridge, turns: int | None) -> None:
        self.bridge = bridge
        self.setup = setup = bridge.ask("setup", Setup)
        self.player, self.civ, self.turn = setup.player, setup.civ, bridge.status().turn
        self.turns = min(filter(None, (turns, setup.last_turn)), default=1000)
        self.rules = read_rules(bridge)
        self.grid: Grid = (Cylinder if setup.wraps else grid_of)(setup.width, setup.height)
        self.tidings: list[Notice] = []
        self._answers: dict[object, Any] = {}
        self.recall(Seen({}, {}))
        self._introduced: set[int] = set()
        self._introduce(self.player, self.civ)

    def forget(self) -> None:
        self._answers.clear()

    def _kept(self, key: object, work: Callable[[], T]) -> T:
        if key not in self._answers:
            self._answers[key] = work()
        answer: T = self._answers[key]
        return answer

    def ask(self, view: str, kind: type[T], *arguments: object, state: str = UI) -> T:
        return self._kept((view, *arguments), lambda: self.bridge.ask(view, kind, *arguments, state=state))

    def overview(self) -> views.Overview:
        purse, us, cities, tiles = self.purse(), self.standing(), self.cities(), self.tiles
        made = reduce(Yields.plus, (city.yields for city in cities), Yields())
        income = Yields(made.food, made.production, us.gold_per_turn, us.science, us.culture, purse.faith_per_turn)
        return views.Overview(
            player=self.player,
            civ=self.civ,
            turn=self.turn,
            turns=self.turns,
            difficulty=self.setup.difficulty,
            victories=self.setup.victories,
            era=purse.era,
            score=us.score,
            gold=purse.gold,
            faith=purse.faith,
            income=income,
            upkeep=purse.upkeep,
            unit_upkeep=purse.unit_upkeep,
            cities=us.cities,
            population=us.population,
            units=len(self.units()),
            military=us.military,
            explored_percent=100 * (len(tiles) - tiles.count(None)) // len(tiles),
        )

    def purse(self) -> Purse:
        return self.ask("purse", Purse)

    def news(self) -> Sequence[Notice]:
        return self.tidings

    # The map

    def recall(self, seen: Seen) -> None:
        """Go on from what was seen before a load or a pause. `seen` is kept up to date from then on."""
        self.seen, self._chart = seen, Chart(self.bridge, self.grid, self.rules, seen)
        self.forget()

    @property
    def _charted(self) -> Chart:
        self._kept("chart", self._chart.refresh)
        return self._chart

    @property
    def tiles(self) -> Sequence[Tile | None]:
        return self._charted.tiles

    def in_sight(self, place: int) -> bool:
        return place in self._charted.in_sight

    def tile_yields(self, place: int) -> Yields:
        return self._charted.seen.land[place][1]

    def landmarks(self) -> Mapping[int, str]:
        return {place: tile.landmark for place, tile in enumerate(self.tiles) if tile and tile.landmark}

    def foreign_units(self) -> list[views.ForeignUnit]:
        return self.ask("foreign_units", list[views.ForeignUnit])

    def foreign_cities(self) -> list[views.Sighting]:
        return self._charted.sight(self.ask("foreign_cities", list[views.Sighting]))

    def look_around(self) -> None:
        """Take in the land and the cities that are in sight, whether or not the player asks about them."""
        self.foreign_cities()

    def city_sites(self) -> Sequence[views.CitySite]:
        cities = [city.at for city in self.cities()] + [city.at for city in self.foreign_cities()]
        return self._charted.city_sites(self.rules, self.player, cities, self.ask("unsettleable", set[str]))

    def tasks(self) -> Sequence[views.Task]:
        works = self._works()
        found = (
            task_on(self.rules, place, tile, works[place], city.name, place in city.worked)
            for city in self.cities()
            for place in city.tiles
            if (tile := self.tiles[place])
        )
        return sorted(filter(None, found), key=lambda task: -task.value)

    def works(self, place: int) -> list[str]:
        return self._works().get(place, [])

    def _works(self) -> dict[int, list[str]]:
        known = {*self.studies("tech").known, *self.studies("civic").known}
        entries = (self.rules.improvements[name] for name in self.ask("builder_improvements", list[str]))
        kinds = tuple(each.id for each in entries if each.needs in (None, *known) and each.civ in (None, self.civ))
        places = tuple(place for city in self.cities() for place in city.tiles)
        fitting = self.ask("improvements", dict[int, list[str]], places, kinds, state=CORE)
        return {p: list(works_on(self.rules, tile, fitting[p], known)) for p in places if (tile := self.tiles[p])}

    # Units

    def units(self) -> list[views.OwnUnit]:
        return self.ask("units", list[views.OwnUnit])

    def unit(self, unit: int) -> views.OwnUnit:
        return next((each for each in self.units() if each.id == unit), None) or _unknown("unit", self.units())

    def way(self, unit: int, to: int) -> views.Way | None:
        way: views.Way | None = self.ask("way", either(views.Way | None), self.unit(unit).id, to)
        return way

    def reach(self, unit: int) -> Mapping[int, float]:
        raise Illegal("Only our own game's bots ask this, and they do not play the real one.")

    def distances(self, unit: int, to: int) -> Mapping[int, float]:
        return self.reach(unit)

    def targets(self, unit: int) -> list[int]:
        return self.ask("of_each", dict[int, list[int]], "unit", "targets").get(self.unit(unit).id, [])

    def forecast(self, unit: int, target: int, standing_at: int | None = None) -> Fight:
        return self.ask("forecast", Fight, unit, target)

    def upgrade_offer(self, unit: int) -> views.UpgradeOffer | None:
        return self.ask("of_each", dict[int, views.UpgradeOffer | None], "unit", "upgrade_offer").get(unit)

    # Cities

    def cities(self) -> list[views.OwnCity]:
        return self.ask("cities", list[views.OwnCity])

    def city(self, city: int) -> views.OwnCity:
        return next((each for each in self.cities() if each.id == city), None) or _unknown("city", self.cities())

    def build_options(self, city: int, for_sale: bool = False) -> list[views.BuildOption]:
        options = self.ask("build_options", list[views.BuildOption], city)
        return [option for option in options if option.prices or not for_sale]

    def sites(self, city: int, item: str) -> list[views.Site]:
        sites = self.ask("sites", list[views.Site], city, item)
        return sorted(sites, key=lambda site: (-sum(site.adjacency), sum(site.displaced)))

    def tile_offers(self, city: int) -> list[views.TileOffer]:
        return self.ask("tile_offers", list[views.TileOffer], city)

    def strike_targets(self, city: int) -> dict[int, Fight]:
        return self.ask("strike_targets", dict[int, Fight], city)

    def loyalty(self, city: int) -> affairs.Reasons:
        return self.ask("of_each", dict[int, affairs.Reasons], "city", "loyalty").get(city, ())

    # The empire

    def studies(self, tree: Literal["tech", "civic"]) -> views.Studies:
        return self.ask("studies", views.Studies, tree)

    def politics(self) -> views.Politics:
        return self.ask("politics", views.Politics)

    def holdings(self) -> views.Holdings:
        return self.ask("holdings", views.Holdings)

    def trade(self) -> views.Trade:
        return self.ask("trade", views.Trade)

    def route_offers(self, unit: int) -> list[views.Route]:
        return self.ask("route_offers", list[views.Route], unit)

    def governors(self) -> affairs.Governors:
        return self.ask("governors", affairs.Governors)

    def era(self) -> affairs.Era:
        return self.ask("era", affairs.Era)

    def espionage(self) -> affairs.Espionage:
        return self.ask("espionage", affairs.Espionage)

    def missions(self, unit: int, at: int) -> dict[str, int]:
        return self.ask("missions", dict[str, int], unit, at)

    def arsenal(self) -> affairs.Arsenal:
        return self.ask("arsenal", affairs.Arsenal)

    # The others

    def _everyone(self) -> list[Figures]:
        return self.ask("figures", list[Figures])

    def _acquaintances(self) -> list[Figures]:
        return [civ for civ in self._everyone() if civ.player in self.met()]

    def standing(self) -> Figures:
        return next(civ for civ in self._everyone() if civ.player == self.player)

    def met(self) -> Mapping[int, str]:
        met = self.ask("met", dict[int, str])
        for player in met.keys() - self._introduced:
            self._introduce(player, met[player])
        return met

    def _introduce(self, player: int, civ: str) -> None:
        """Until a civilization is met, the rules list it under its first leader."""
        if entry := self.rules.civilizations.get(civ):
            led = self.ask("civilization", dict[str, Any], player)
            entry.leader, entry.ability, entry.agenda = led["leader"], led["ability"], led["agenda"]
        self._introduced.add(player)

    def rivals(self) -> list[views.Rival]:
        def rival(civ: Figures) -> views.Rival:
            relations: Data = self.ask("relations", dict[str, Any], civ.player)
            return msgspec.convert(relations | {"standing": civ}, views.Rival, from_attributes=True)

        return list(map(rival, self._acquaintances()))

    def space_racers(self) -> list[views.Standing]:
        return [civ for civ in self._acquaintances() if civ.playing and civ.space_projects]

    def prospects(self) -> list[affairs.Prospects]:
        everyone, rules = self._everyone(), self.rules
        rivals = (prospects_of(civ, everyone, rules) for civ in self._acquaintances() if civ.playing)
        # The game shows no one a rival's arsenal.
        return [prospects_of(self.standing(), everyone, rules), *(replace(r, nuclear_devices=0) for r in rivals)]

    def opinion(self, holder: int, subject: int) -> affairs.Reasons:
        return self.ask("opinion", tuple[tuple[str, int], ...], holder)

    def civilizations(self) -> int:
        return len(self._everyone())

    def tradable(self, player: int) -> Terms:
        if player != self.player and player not in self.met():
            raise Illegal("You have met no one with that number.")
        return self.ask("tradable", Terms, player)

    def proposals(self) -> list[views.Proposal]:
        return list(self.ask("proposals", list[views.Dialogue]))

    def deals(self) -> list[views.Deal]:
        return self.ask("deals", list[views.Deal])

    def embassies(self) -> affairs.Embassies:
        """The game may count the Free Cities among its minor civilizations."""
        found = self.ask("embassies", affairs.Embassies)
        return replace(
            found, city_states=tuple(each for each in found.city_states if each.id in self.rules.city_states)
        )

    def session(self) -> Session:
        return self.ask("congress", Session)

    def congress(self) -> affairs.Congress:
        """A resolution's targets differ from one session to the next, so they are written into the rules here."""
        session, resolutions = self.session(), self.rules.resolutions
        self.rules.numbers.congress.vote_price = session.vote_price or self.rules.numbers.congress.vote_price
        agenda, in_force = tuple(item.resolution for item in session.agenda), []
        for item in session.agenda:
            resolutions[item.resolution].choices = () if item.of_players else tuple(map(str, item.targets))
        for passed in session.passed:
            if passed.resolution not in agenda:
                target = passed.target
                resolutions[passed.resolution].choices = (target,) if isinstance(target, str) else ()
                in_force.append(
                    affairs.Verdict(passed.resolution, passed.option, 0 if isinstance(target, str) else target, None)
                )
        sources = (("all sources", session.favor_per_turn),)
        return affairs.Congress(session.next_session, agenda, session.ballot, tuple(in_force), session.favor, sources)

    # Religion and culture

    def faiths(self) -> affairs.Faiths:
        return self.ask("faiths", affairs.Faiths)

    def congregations(self) -> list[affairs.Congregation]:
        return self.ask("congregations", list[affairs.Congregation])

    def learn_gifts(self) -> None:
        for person, gift in self.ask("gifts", dict[str, str]).items():
            entry = self.rules.great_people[person]
            entry.effects = worded(self.rules.vocabulary, person, gift) or entry.effects

    def candidates(self) -> list[affairs.Candidate]:
        self.learn_gifts()
        return self.ask("candidates", list[affairs.Candidate])

    def stages(self, unit: int) -> dict[int, int]:
        """Each place where a great person or a rock band could act, with that of its city, nearest first."""
        stages = self.ask("stages", list[tuple[int, int]], unit)
        return dict(sorted(stages, key=lambda stage: self.grid.distance(self.unit(unit).at, stage[0])))

    def venues(self, unit: int) -> list[int]:
        if self.unit(unit).identity not in self.rules.great_people:
            raise Illegal("That unit is no great person.")
        self.learn_gifts()
        ours = {city.at: city.id for city in self.cities()}
        return list(dict.fromkeys(ours[at] for at in self.stages(unit).values() if at in ours))

    def galleries(self) -> list[affairs.Gallery]:
        return self.ask("galleries", list[affairs.Gallery])

    def city_name(self, place: int | None) -> str:
        """Of the known city that stands there or, if it is ours, whose land it is."""
        ours = (city.name for city in self.cities() if place == city.at or place in city.tiles)
        return next(ours, "") or next((city.name for city in self.foreign_cities() if city.at == place), "")

    def owner_of(self, place: int) -> int | None:
        tile = self.tiles[place]
        return None if tile is None or tile.owner == NOBODY else tile.owner


def _unknown(what: str, owned: Sequence[views.OwnUnit | views.OwnCity]) -> NoReturn:
    ids = ", ".join(str(each.id) for each in owned) or "none"
    raise Illegal(f"You have no {what} with that id. Yours are: {ids}.")
