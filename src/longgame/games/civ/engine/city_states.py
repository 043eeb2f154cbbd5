"""City-states, and the envoys by which civilizations vie for them."""

from longgame.core.errors import Illegal
from longgame.core.streams import stream
from longgame.games.civ.api.affairs import CityState, Embassies
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import is_land
from longgame.games.civ.engine import cities
from longgame.games.civ.engine.state import FIRST_ID, City, Deed, Empire, Tie
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

NUMBERS = RULES.numbers.city_states


def draw(first: int, count: int, seed: int) -> dict[int, Empire]:
    """By player number. Every kind comes once before any comes again."""
    random, groups = stream(seed, "city-states"), []
    for kind in RULES.city_state_kinds:
        names = [entry.id for entry in RULES.city_states.values() if entry.kind == kind]
        groups.append(random.sample(names, len(names)))
    random.shuffle(groups)
    drawn = [name for round_ in zip(*groups, strict=True) for name in round_][:count]
    return {player: Empire(player, name) for player, name in enumerate(drawn, first)}


def settle(world: World, minor: Empire, place: int) -> None:
    entry = RULES.city_states[minor.civ]
    city = City(FIRST_ID, minor.id, entry.name, place, minor.id, RULES.numbers.city_health)
    minor.next_city += 1
    cities.lay_out(world, city)
    bare = (near for near in city.tiles if near != place and is_land(world.tiles[near]))
    site = min(bare, key=lambda near: world.tiles[near].resource is not None, default=None)
    if site is not None:
        district = RULES.city_state_kinds[entry.kind].district
        city.districts[district] = site
        world.change_tile(site, district=district, feature=None, landmark=None)
        world.books[minor.id].city_changed(city, built=True)


def grow(world: World, minor: Empire) -> None:
    """A city-state builds nothing. It grows by the calendar, and has the walls of the world's era."""
    eras = RULES.numbers.eras[: world.state.era + 1]
    for city in minor.cities.values():
        if world.state.turn % NUMBERS.growth_turns == 0 and city.population < NUMBERS.largest:
            cities.resize(world, city, city.population + 1)
        if lacking := [wall for era, wall in NUMBERS.walls.items() if era in eras and wall not in city.buildings]:
            city.buildings += lacking
            world.books[minor.id].city_changed(city, built=True)


# Envoys


def influence_needed() -> int:
    return RULES.quick(NUMBERS.influence_per_envoy)


def envoys_free(world: World, empire: Empire) -> int:
    return empire.envoys + int(world.books[empire.id].bonuses("envoys"))


def earn_influence(world: World, empire: Empire) -> None:
    empire.influence += int(world.books[empire.id].bonuses("influence"))
    if empire.influence >= influence_needed():
        empire.influence -= influence_needed()
        empire.envoys += 1
        world.tell(empire.id, Notice("envoy_earned"))


def tie_with(world: World, empire: Empire, other: int) -> Tie:
    if other not in empire.ties:
        met = ", ".join(f"{player} ({RULES.city_states[world.empires[player].civ].name})" for player in empire.ties)
        raise Illegal(f"You have met no city-state {other}. You have met: {met or 'none'}.")
    if not world.empires[other].cities:
        raise Illegal("That city-state has been conquered.")
    return empire.ties[other]


def send_envoy(world: World, empire: Empire, other: int) -> Deed:
    tie = tie_with(world, empire, other)
    if tie.war_since is not None:
        raise Illegal("You are at war with it.")
    if envoys_free(world, empire) < 1:
        raise Illegal("You have no envoy to send. They come with influence and with some civics.")

    def deed() -> None:
        empire.envoys -= 1
        world.tell(empire.id, Notice("envoy_sent", amount=tie.envoys + 1, other=other))
        set_envoys(world, empire, other, tie.envoys + 1)

    return deed


def set_envoys(world: World, empire: Empire, other: int, envoys: int) -> None:
    """And settle who is the suzerain now."""
    minor, empire.ties[other].envoys = world.empires[other], envoys
    world.books[empire.id].effects_changed()
    counts = {civ.id: civ.ties[other].envoys for civ in world.civs if other in civ.ties}
    most = [player for player, count in counts.items() if count == max(counts.values()) >= NUMBERS.suzerain]
    before, minor.suzerain = minor.suzerain, most[0] if len(most) == 1 else None
    if before == minor.suzerain:
        return
    if before is not None:
        world.books[before].sources_changed()
        world.tell(before, Notice("suzerain_lost", other=other))
    if minor.suzerain is not None:
        world.books[minor.suzerain].sources_changed()
        world.empires[minor.suzerain].tally("SUZERAINTIES")
        world.tell(minor.suzerain, Notice("suzerain_gained", other=other))


def send_all_home(world: World, minor: Empire) -> None:
    """When it falls, its envoys are lost and its wars are over."""
    patrons = [empire for empire in world.civs if minor.id in empire.ties]
    # All go at once, so that no one is its suzerain for having left last.
    for empire in patrons:
        empire.ties[minor.id].war_since, empire.ties[minor.id].envoys = None, 0
    for empire in patrons:
        set_envoys(world, empire, minor.id, 0)


def embassies(world: World, empire: Empire) -> Embassies:
    def view(minor: Empire, tie: Tie) -> CityState:
        others = (civ.ties[minor.id].envoys for civ in world.civs if civ is not empire and minor.id in civ.ties)
        return CityState(
            player=minor.id,
            id=minor.civ,
            at=next((place for place, city in empire.sightings.items() if city.owner == minor.id), None),
            conquered=not minor.cities,
            at_war_since=tie.war_since,
            envoys=tie.envoys,
            most_envoys=max(others, default=0),
            suzerain=None if minor.suzerain is None else world.as_known(empire, minor.suzerain),
        )

    met = tuple(view(world.empires[player], empire.ties[player]) for player in sorted(empire.ties))
    rate = int(world.books[empire.id].bonuses("influence"))
    return Embassies(met, envoys_free(world, empire), empire.influence, influence_needed(), rate)
