"""Taking cities, and what becomes of them and of those who lose them."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Fate
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import FREE_CITIES
from longgame.games.civ.engine import cities, city_states, diplomacy, government, governors, movement, trade, units
from longgame.games.civ.engine.economy import PALACE
from longgame.games.civ.engine.gifts import grant
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import SPY, World
from longgame.games.civ.rules import RULES

_SURVIVORS = 0.75


def capture(world: World, city: City, victor: Unit) -> None:
    loser, winner = world.empires[city.owner], world.empires[victor.owner]
    for unit in [unit for unit in loser.units.values() if unit.at == city.at]:
        units.lose_unit(world, unit, winner.id)
    world.tell(loser.id, Notice("city_lost", at=city.at, city=city.name, other=winner.id))
    city.population = max(1, int(city.population * _SURVIVORS))
    city.buildings = [name for name in city.buildings if name not in RULES.walls]
    city.health, city.taken_from = RULES.numbers.city_health // 2, loser.id
    hand_over(world, city, winner)
    city.walls = 0
    # Or a city could be handed back and taken again every turn, for the era score and the boosts.
    is_a_feat = winner.id not in city.refused_by
    if is_a_feat:
        winner.tally("CITIES_TAKEN")
    movement.enter(world, victor, city.at)
    units.gain_experience(world, victor, "capture")
    diplomacy.aggrieve(world, loser.id, winner.id, "capture")
    world.tell(winner.id, Notice("city_captured", at=city.at, city=city.name, other=loser.id))
    if city.original_capital and city.founder != winner.id:
        world.announce(Notice("capital_taken", other=winner.id, third=city.founder), save=(winner.id, loser.id))
    if boosts := int(world.books[winner.id].bonuses("capture_boosts")) * is_a_feat:
        grant(world, winner, {"TECH_BOOSTS": boosts, "CIVIC_BOOSTS": boosts}, city.at)
    if loser in world.city_states:
        city_states.send_all_home(world, loser)
    elif not loser.cities and loser.id != FREE_CITIES:
        eliminate(world, loser)


def _give_up(world: World, city: City) -> None:
    """Take the city off its owner's books. The palace moves to the largest city that is left."""
    empire = world.empires[city.owner]
    trade.end_routes(world, lambda unit, link: city.at in (unit.at, link.to))
    governors.recall(world, city)
    del empire.cities[city.id]
    world.cities_changed()
    if PALACE in city.buildings:
        city.buildings.remove(PALACE)
        if empire.cities:
            max(empire.cities.values(), key=lambda other: other.population).buildings.append(PALACE)
    world.books[empire.id].sources_changed()
    government.reseat_cards(world, empire)


def hand_over(world: World, city: City, empire: Empire) -> None:
    _give_up(world, city)
    if empire in world.civs and (not empire.cities or (city.original_capital and city.founder == empire.id)):
        for other in empire.cities.values():
            other.buildings = [name for name in other.buildings if name != PALACE]
        city.buildings.append(PALACE)
    city.owner, city.id, city.queue, city.progress = empire.id, empire.next_city, [], {}
    city.loyalty = RULES.numbers.loyalty.captured
    empire.next_city += 1
    empire.cities[city.id] = city
    world.cities_changed()
    for place in list(city.tiles):
        world.claim(place, city)
    world.books[empire.id].sources_changed()
    government.reseat_cards(world, empire)
    cities.muster(world, city)


def set_free(world: World, city: City) -> None:
    _clear_out(world, city)
    hand_over(world, city, world.empires[FREE_CITIES])
    city.taken_from, city.loyalty = None, RULES.numbers.loyalty.full


def fates_of(world: World, city: City) -> tuple[Fate, ...]:
    if city.taken_from is None:
        return ()

    def can_receive(player: int) -> bool:
        owner = world.empires[city.owner]
        return (player in owner.relations or player in owner.ties) and world.empires[player].playing

    spares = len(world.empires[city.owner].cities) > 1
    allowed: dict[Fate, bool] = {
        "keep": True,
        "reject": spares and city.taken_from == FREE_CITIES,
        "raze": spares and not city.original_capital and city.founder != city.owner,
        "liberate_founder": spares and can_receive(city.founder) and not world.at_war(city.owner, city.founder),
        "liberate_previous": spares and can_receive(city.taken_from),
    }
    return tuple(fate for fate in allowed if allowed[fate])


def decide_fate(world: World, city: City, fate: Fate) -> Deed:
    fates, previous = fates_of(world, city), city.taken_from
    if previous is None:
        raise Illegal(f"{city.name} was not just captured, so there is nothing to decide.")
    if fate not in fates:
        raise Illegal(f"For {city.name} you can choose: {', '.join(fates)}.")

    def deed() -> None:
        owner, city.taken_from = city.owner, None
        if fate == "keep":
            world.tell(owner, Notice("city_kept", at=city.at, city=city.name))
        elif fate == "reject":
            city.refused_by += (owner,)
            set_free(world, city)
            world.tell(owner, Notice("city_rejected", at=city.at, city=city.name))
        elif fate == "raze":
            _raze(world, city)
            diplomacy.aggrieve(world, previous, owner, "raze")
            world.tell(owner, Notice("city_razed", at=city.at, city=city.name))
        else:
            heir = world.empires[city.founder if fate == "liberate_founder" else previous]
            _clear_out(world, city)
            hand_over(world, city, heir)
            city.refused_by += (owner,)
            if heir in world.civs:
                # To give back what was just taken makes amends for that alone.
                grudge = heir.relations[owner]
                amends = RULES.numbers.grievances["capture"] if heir.id == previous else grudge.grievances
                grudge.grievances = max(0, grudge.grievances - amends)
            world.tell(owner, Notice("city_liberated", at=city.at, city=city.name, other=heir.id))
            world.tell(heir.id, Notice("city_returned", at=city.at, city=city.name, other=owner))
            if heir in world.city_states and previous != heir.id:
                city_states.set_envoys(world, world.empires[owner], heir.id, RULES.numbers.city_states.suzerain)

    return deed


def _clear_out(world: World, city: City, ashore_too: bool = True) -> None:
    """Units that cannot stay where the city was step outside, or are lost if they have nowhere to go."""
    for unit in [unit for unit in world.empires[city.owner].units.values() if unit.at == city.at]:
        on_map = world.layer_of(unit.kind) is not None
        if unit.kind == SPY:
            continue
        if on_map and not ashore_too and RULES.class_of(unit.kind).domain == "LAND":
            continue
        place = units.birthplace(world, unit.owner, unit.kind, city.at) if on_map else None
        if place is None:
            units.lose_unit(world, unit, None)
        else:
            unit.rest_orders()
            world.shift(unit, place)


def _raze(world: World, city: City) -> None:
    _clear_out(world, city, ashore_too=False)
    _give_up(world, city)
    del world.cities[city.at]
    world.cities_changed()
    for place in list(city.tiles):
        world.change_tile(place, district=None, wonder=None, improvement=None, pillaged=False)
        world.claim(place, None)


def retire(world: World, empire: Empire) -> None:
    """Take an empire out of play. Any cities that it still has stand as they are."""
    empire.playing, empire.left_on, empire.news = False, world.state.turn, []
    diplomacy.cut_ties(world, lambda one, other: empire.id in (one, other))
    for other in empire.ties:
        city_states.set_envoys(world, empire, other, 0)
    for unit in list(empire.units.values()):
        units.discharge(world, unit)


def eliminate(world: World, empire: Empire) -> None:
    for other, relation in empire.relations.items():
        relation.war_since = world.empires[other].relations[empire.id].war_since = None
    if empire.playing:
        world.announce(Notice("eliminated", other=empire.id))
        retire(world, empire)
