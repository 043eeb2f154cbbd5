"""What holds after any run of commands."""

import re
from collections import Counter
from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Attack, Concede, EndTurn
from longgame.games.civ.api.tiles import CITY_CENTER, NOBODY, is_land, is_water
from longgame.games.civ.engine.disguise import disguised
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import WorkKind
from longgame.games.civ.rules.validation import effects_in
from tests.games.civ.engine.helpers import restored
from tests.games.civ.engine.monkey import GRID, crowded_world, random_command

seeds = given(st.integers(0, 2**32))


def moves(world, random, count):
    """Yields the active realm and a command for it, until the game ends."""
    for _ in range(count):
        if world.state.ending:
            return
        realm = EngineRealm(world, world.state.active)
        yield realm, random_command(realm, random)


def attempt(realm, command):
    try:
        return realm.do(command)
    except Illegal as refusal:
        return str(refusal)


def played(random, count):
    world = crowded_world(random)
    for realm, command in moves(world, random, count):
        attempt(realm, command)
    return world


def saved(world):
    return msgspec.json.encode(world.snapshot())


def all_answers(realm):
    """Every query, with the paths, forecasts and advice that comparing two realms leaves out."""
    answers = [*realm._all_shown(), realm.landmarks(), realm.standing()]
    answers += [realm.tradable(rival.standing.player) for rival in realm.rivals()]
    answers += [(realm.in_sight(place), realm.tile_yields(place), realm.works(place)) for place in range(GRID.size)]
    answers += [realm.loyalty(city.id) for city in realm.cities()]
    answers += [realm.opinion(rival.standing.player, realm.player) for rival in realm.rivals()]
    foes = [other.at for other in (*realm.foreign_units(), *realm.foreign_cities())]
    for unit in realm.units():
        far = (unit.id * 97 + realm.turn) % GRID.size
        answers += [realm.reach(unit.id), realm.way(unit.id, far), realm.distances(unit.id, GRID.at(20, 9))]
        answers += [realm.targets(unit.id), realm.upgrade_offer(unit.id)]
        for query in [lambda u, at=at: realm.forecast(u, at) for at in [*foes[:4], far]] + [realm.route_offers]:
            try:
                answers.append(query(unit.id))
            except Illegal as refusal:
                answers.append(str(refusal))
    for city in realm.cities():
        answers += [realm.tile_offers(city.id), realm.strike_targets(city.id), realm.sites(city.id, "DISTRICT_CAMPUS")]
    return answers


def check_the_board(world):
    soldiers, civilians, owners = {}, {}, {}
    for empire in world.empires.values():
        assert min(empire.gold, empire.faith, empire.favor) >= 0 and min(empire.stockpiles.values(), default=0) >= 0
        for unit in empire.units.values():
            tile, tags, city = world.tiles[unit.at], RULES.item_tags[unit.kind], world.cities.get(unit.at)
            assert 0 < unit.health <= 100 and unit.moves >= 0 and unit.owner == empire.id
            if unit.kind == "UNIT_SPY":
                continue
            assert owners.setdefault(unit.at, unit.owner) == unit.owner == (city or unit).owner
            if "AIR" in tags or unit.kind == "UNIT_TRADER":
                assert city
            else:
                assert is_water(tile) or (city if "SEA" in tags else is_land(tile))
                assert (soldiers if "MILITARY" in tags else civilians).setdefault(unit.at, unit) is unit
        palaces = sum("BUILDING_PALACE" in city.buildings for city in empire.cities.values())
        assert palaces == (bool(empire.cities) and empire in world.civs)
    assert (soldiers, civilians) == (world.soldiers, world.civilians)

    claims = [(place, city) for city in world.cities.values() for place in city.tiles]
    assert dict(claims) == world.claims and len(claims) == len(world.claims)
    for place, tile in enumerate(world.tiles):
        assert tile.owner == (world.claims[place].owner if place in world.claims else NOBODY)
        assert (tile.district == CITY_CENTER) == (place in world.cities)
        assert (tile.landmark == "camp") == (place in world.state.camps)
    for city in world.cities.values():
        assert 0 <= city.loyalty <= RULES.numbers.loyalty.full and min(city.pressure.values(), default=1) > 0
        assert world.tiles[city.at].fallout == (city.at in world.state.fallout)
        assert city.population >= 1 and 0 <= city.walls <= city.full_walls
        assert all(
            GRID.distance(city.at, other) >= RULES.numbers.city_spacing for other in world.cities if other != city.at
        )


def check_sight(world):
    for empire, chart in zip(world.civs, world.charts, strict=True):
        eyes = [(unit.at, unit.sight) for unit in empire.units.values()]
        eyes += [(place, 1) for place, tile in enumerate(world.tiles) if tile.owner == empire.id]
        watched = Counter(place for eye in eyes for place in GRID.within(*eye))
        assert chart.watchers == [watched[place] for place in range(GRID.size)]
        assert all(chart.seen[place] == world.tiles[place] for place in watched)
        strangers = {thing.owner for place in watched for thing in (world.tiles[place], world.occupant(place)) if thing}
        assert strangers & {civ.id for civ in world.civs} <= {empire.id, *empire.relations}


@settings(max_examples=12)
@seeds
def test_the_board_stays_sound_and_sight_equals_sight_from_scratch(seed):
    random = Random(seed)
    world = crowded_world(random)
    for step, (realm, command) in enumerate(moves(world, random, 300)):
        attempt(realm, command)
        if step % 10 == 0:
            check_the_board(world)
            check_sight(world)


@settings(max_examples=4)
@seeds
def test_obstacle_agrees_with_do_and_neither_a_check_nor_a_refusal_changes_anything(seed):
    random = Random(seed)
    world = crowded_world(random)
    for realm, command in moves(world, random, 150):
        before, _ = saved(world), world.take_log()
        obstacle = realm.obstacle(command)
        outcome = attempt(realm, command)
        assert obstacle == (outcome if isinstance(outcome, str) else None)
        if obstacle:
            assert (saved(world), world.take_log()) == (before, [])
        else:
            assert outcome or isinstance(command, EndTurn), "A command that is carried out says what it did"


@settings(max_examples=8)
@seeds
def test_a_restored_world_shows_the_same_and_plays_on_the_same(seed):
    random = Random(seed)
    world = played(random, 120)
    twin = restored(world)
    assert saved(twin) == saved(world)
    for realm, command in moves(world, random, 80):
        assert attempt(realm, command) == attempt(EngineRealm(twin, realm.player), command)
    assert saved(twin) == saved(world)
    fresh = restored(world)
    for player in range(3):
        assert all_answers(EngineRealm(world, player)) == all_answers(EngineRealm(fresh, player))


@settings(max_examples=5)
@seeds
def test_nothing_that_is_kept_goes_stale(seed):
    random = Random(seed)
    world = crowded_world(random)
    for step, (realm, command) in enumerate(moves(world, random, 200)):
        attempt(realm, command)
        if step % 20 == 0:
            assert realm == EngineRealm(restored(world), realm.player)


@settings(max_examples=10)
@seeds
def test_no_query_and_no_refusal_shows_through_fog(seed):
    random = Random(seed)
    world = played(random, 60)
    player = world.state.active
    twin = restored(world, disguised(world, player, random, within_reach=True))
    assert twin.tiles != world.tiles
    realm, other = EngineRealm(world, player), EngineRealm(twin, player)
    assert all_answers(realm) == all_answers(other)
    for _, command in moves(world, random, 60):
        assert realm.obstacle(command) == other.obstacle(command)


@settings(max_examples=10)
@seeds
def test_a_turns_commands_do_the_same_whatever_lies_out_of_reach(seed):
    random = Random(seed)
    world = played(random, 30)
    twin = restored(world, disguised(world, world.state.active, random))
    for realm, command in moves(world, random, 30):
        if not isinstance(command, EndTurn | Concede):
            assert attempt(realm, command) == attempt(EngineRealm(twin, realm.player), command)


@settings(max_examples=8)
@seeds
def test_a_forecast_is_what_happens_but_for_unseen_interceptors(seed):
    random = Random(seed)
    world = crowded_world(random)
    for realm, command in moves(world, random, 150):
        foreseen = None
        with suppress(Illegal):
            if isinstance(command, Attack) and command.target in realm.targets(command.unit):
                flies = "AIR" in RULES.item_tags[realm.unit(command.unit).kind]
                foreseen = None if flies else realm.forecast(command.unit, command.target)
        outcome = attempt(realm, command)
        for notice in outcome if foreseen else ():
            assert notice.fight in (None, foreseen)


@pytest.fixture(scope="module")
def happenings():
    worlds = [played(Random(seed), 400) for seed in range(6)]
    return {notice.kind for world in worlds for *_, notice in world.take_log()}


def test_random_play_reaches_the_rules_that_these_properties_guard(happenings):
    assert happenings >= {"fought", "city_captured", "founded", "improved", "route_started", "purchased", "promoted"}
    assert happenings >= {"preached", "religion_founded", "activated", "envoy_sent", "resolution_passed", "spy_began"}
    assert happenings >= {"nuclear_launch", "city_revolted", "governor_assigned", "age", "concert"}


def test_no_part_of_renown_turns_on_citizens_or_a_garrison_since_it_is_kept_while_they_change():
    stats = {"tourism", "tourism_percent", "pressure_percent", *(calling.stat for calling in RULES.callings.values())}
    stats |= {f"{kind.lower()}_slots" for kind in get_args(WorkKind)}
    assert stats <= RULES.vocabulary.stats.keys()
    effects = [*RULES.numbers.common, *(effect for entry in RULES.entries.values() for effect in effects_in(entry))]
    assert not [each for each in effects if each.stat in stats and re.search("POPULATION_|GARRISONED", each.when)]
