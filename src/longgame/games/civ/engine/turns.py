"""The round of turns: how a game starts, and all that happens between one player's decisions and the next's."""

from statistics import median_low

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import BARBARIANS, FREE_CITIES
from longgame.games.civ.api.views import Blocker
from longgame.games.civ.engine import (
    ages,
    building,
    cities,
    city_states,
    combat,
    congress,
    conquest,
    diplomacy,
    government,
    governors,
    great_people,
    loyalty,
    nuclear,
    orders,
    proposals,
    religion,
    research,
    spies,
    tourism,
    trade,
    units,
    victory,
)
from longgame.games.civ.engine.barbarians import barbarian_turn
from longgame.games.civ.engine.boosts import award_boosts
from longgame.games.civ.engine.economy import extraction, income, output
from longgame.games.civ.engine.gifts import grant
from longgame.games.civ.engine.production import SETTLER
from longgame.games.civ.engine.setup import Atlas, Setup
from longgame.games.civ.engine.state import Deed, Empire, State
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def start_game(setup: Setup, atlas: Atlas, seed: int) -> World:
    empires = {
        player: Empire(player, civ, gold=float(RULES.numbers.start_gold)) for player, civ in enumerate(setup.civs)
    }
    outposts = atlas.outposts if setup.city_states else ()
    empires |= city_states.draw(len(empires), len(outposts), seed)
    empires |= {FREE_CITIES: Empire(FREE_CITIES, "FREE_CITIES"), BARBARIANS: Empire(BARBARIANS, "BARBARIANS")}
    world = World(setup, seed, State(atlas.width, atlas.height, empires), list(atlas.tiles))
    for minor, place in zip(world.city_states, outposts, strict=True):
        city_states.settle(world, minor, place)
    for empire, start in zip(world.civs, atlas.starts, strict=True):
        units.raise_unit(world, empire.id, SETTLER, start)
        grant(world, empire, RULES.numbers.start_units, start)
        if empire.id:
            grant(world, empire, RULES.difficulties[setup.difficulty].rival_units, start)
    _begin_turn(world, world.civs[0])
    return world


def blockers(world: World, empire: Empire) -> list[Blocker]:
    found = [Blocker("proposal", other=p.sender, proposal=p.kind) for p in proposals.waiting_for(world, empire)]
    for city in empire.cities.values():
        if city.taken_from is not None:
            found.append(Blocker("captured_city", city.id))
        if not city.queue:
            found.append(Blocker("production", city.id))
    if empire.cities and not empire.techs.plan and len(empire.techs.known) < len(RULES.techs):
        found.append(Blocker("tech"))
    if empire.cities and not empire.civics.plan and len(empire.civics.known) < len(RULES.civics):
        found.append(Blocker("civic"))
    if government.can_fill_a_slot(world, empire):
        found.append(Blocker("policy"))
    if ages.dedications_left(world, empire):
        found.append(Blocker("dedication"))
    if congress.awaits_votes(world, empire):
        found.append(Blocker("congress"))
    return found


def end_turn(world: World, empire: Empire, regardless: bool) -> Deed:
    if not regardless and (found := blockers(world, empire)):
        raise Illegal(f"Still to decide: {', '.join(dict.fromkeys(blocker.kind for blocker in found))}.")

    def deed() -> None:
        # From here on nothing is a result of the command: it is news for the next turn.
        world.results, empire.news, empire.may_reform = None, [], False
        for proposal in proposals.waiting_for(world, empire):
            proposals.answer(world, empire, proposal.sender, proposal.kind, accept=False)()
        for city in empire.cities.values():
            city.taken_from = None
        for unit in list(empire.units.values()):
            if unit.order:
                orders.carry_on(world, unit)
        _pass_on(world)

    return deed


def concede(world: World, empire: Empire) -> Deed:
    def deed() -> None:
        world.announce(Notice("conceded", other=empire.id))
        world.results = None
        conquest.retire(world, empire)
        _pass_on(world)

    return deed


def _pass_on(world: World) -> None:
    state = world.state
    while True:
        victory.check_victory(world)
        if state.ending:
            return None
        state.active += 1
        if state.active == len(world.civs):
            state.active = 0
            congress.convene(world)
            victory.check_victory(world)
            if state.ending:
                return None
            if state.turn == world.setup.turns:
                return victory.end_by_score(world)
            _end_round(world)
        empire = world.civs[state.active]
        if not empire.cities and all(unit.kind != SETTLER for unit in empire.units.values()):
            conquest.eliminate(world, empire)
        if empire.playing:
            _begin_turn(world, empire)
            return victory.check_victory(world)


def _end_round(world: World) -> None:
    state = world.state
    barbarian_turn(world)
    for minor in (*world.city_states, world.empires[FREE_CITIES]):
        _minor_turn(world, minor)
    loyalty.court_free_cities(world)
    nuclear.linger(world)
    ages.turn_the_era(world)
    state.turn += 1
    diplomacy.end_deals(world, lambda deal: deal.until < state.turn)
    diplomacy.end_alliances(world, lambda one, other: world.empires[one].relations[other].friends_until < state.turn)


def _minor_turn(world: World, minor: Empire) -> None:
    """City-states and free cities have no units. Their cities fight as well as the middling civilization's do."""
    minor.best_melee = median_low(civ.best_melee for civ in world.civs)
    minor.best_ranged = median_low(civ.best_ranged for civ in world.civs)
    if minor.id != FREE_CITIES:
        city_states.grow(world, minor)
    religion.spread_by_itself(world, minor)
    at_war = any(world.at_war(civ.id, minor.id) for civ in world.civs)
    for city in minor.cities.values():
        cities.recover(world, city)
        cities.muster(world, city)
        if at_war and (foes := combat.strike_targets(world, city)):
            combat.strike(world, city, min(foes, key=lambda foe: foe.health).at)()


def _begin_turn(world: World, empire: Empire) -> None:
    if empire.cities:
        _collect(world, empire)
        loyalty.keep_or_lose(world, empire)
    governors.settle_in(world, empire)
    diplomacy.forgive(world, empire)
    diplomacy.respect_borders(world, empire)
    for unit in list(empire.units.values()):
        units.refresh(world, unit)
        if unit.link:
            trade.travel(world, unit, unit.link)
        elif unit.order == "spy":
            spies.work(world, unit)


def _collect(world: World, empire: Empire) -> None:
    """Everything is paid at the rates that stood when the turn ended, whatever is finished along the way."""
    earned, mined = income(world, empire).yields, extraction(world, empire)
    outputs = [(city, output(world, city)) for city in empire.cities.values()]
    empire.light_years += victory.speed(world, empire)
    empire.gold += earned.gold
    empire.faith += earned.faith
    empire.heritage += earned.culture
    great_people.earn_points(world, empire)
    tourism.draw_tourists(world, empire)
    city_states.earn_influence(world, empire)
    congress.earn_favor(world, empire)
    religion.spread_by_itself(world, empire)
    cap = int(world.books[empire.id].bonuses("stockpile_cap"))
    for resource, amount in mined.items():
        held = empire.stockpiles.get(resource, 0)
        empire.stockpiles[resource] = max(held, min(cap, held + amount))
    if empire.gold < 0:
        _go_broke(world, empire)

    for city, given in outputs:
        cities.feed(world, city, given.food_surplus)
        building.work_on_queue(world, city, given.yields.production)
        cities.spread(world, city, given)
        cities.recover(world, city)
    award_boosts(world, empire)
    research.pursue(world, empire, empire.techs, earned.science)
    research.pursue(world, empire, empire.civics, earned.culture)
    for city, _ in outputs:
        cities.muster(world, city)


def _go_broke(world: World, empire: Empire) -> None:
    """With an empty treasury the costliest unit deserts, and gold promised to others stops."""
    empire.gold = 0.0
    diplomacy.end_deals(world, lambda deal: deal.giver == empire.id and deal.terms.gold_per_turn > 0)
    paid = [unit for unit in empire.units.values() if RULES.units[unit.kind].upkeep]
    if deserter := max(paid, key=lambda unit: RULES.units[unit.kind].upkeep, default=None):
        world.tell(empire.id, Notice("deserted", deserter.kind, at=deserter.at, unit=deserter.id))
        units.discharge(world, deserter)
