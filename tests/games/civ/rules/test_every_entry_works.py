"""No entry in the rules data is decoration: each can be had through a player's commands, and does its job."""

import pytest
from msgspec.structs import asdict

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import (
    Activate,
    Attack,
    ChoosePantheon,
    Improve,
    Move,
    Preach,
    Produce,
    Purchase,
    Recruit,
    SendSpy,
    StartRoute,
)
from longgame.games.civ.engine import research
from longgame.games.civ.rules import RULES, kinds
from tests.games.civ.engine.helpers import COAST, FIELD, GRID, NUMBERS, ring
from tests.games.civ.rules.probes import face
from tests.games.civ.rules.scenes import Impossible, Scene, altered, grounds_for, tile_that_is, wild_tiles


def each(entries, test=lambda entry: True):
    return pytest.mark.parametrize("entry", list(filter(test, entries.values())), ids=lambda entry: entry.id)


def test_no_entry_is_empty():
    """It has effects or gifts, opens the way to something, or is a unit that fights or has a job of its own."""
    needed = {name for item in RULES.items.values() for name in (item.district, getattr(item, "after", None))}
    needed |= {"UNIT_SETTLER", "UNIT_BUILDER", "UNIT_TRADER", "UNIT_SPY", *(c.unit for c in RULES.callings.values())}
    tables = (RULES.items, RULES.policies, RULES.beliefs, RULES.promotions, RULES.improvements, RULES.governments)
    fields = ("effects", "empire", "adjacency", "grants", "converts", "slots", "strength")
    entries = [entry for table in tables for entry in table.values() if entry.id not in needed]
    assert [entry.id for entry in entries if not any(getattr(entry, field, None) for field in fields)] == []


# Items


def can_be_built(item):
    scene = Scene(item)
    try:
        scene.have(item.id)
    except (Illegal, Impossible):
        return False
    return any(
        notice.kind in ("completed", "purchased") and notice.what == item.id for *_, notice in scene.world.take_log()
    )


@each(RULES.items, lambda item: item.cost)
def test_each_item_can_be_built(entry):
    assert can_be_built(entry)


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("BUILDING_PETRA", "site", "TERRAIN_DESERT FEATURE_JUNGLE"),
        ("BUILDING_ARMORY", "excludes", "BUILDING_BARRACKS"),
        ("UNIT_SPEARMAN", "needs", "TECH_MASS_PRODUCTION"),
        ("DISTRICT_AQUEDUCT", "apart", "DISTRICT"),
    ],
)
def test_a_planted_unbuildable_item_is_caught(name, field, value):
    with altered(RULES.items[name], field, value):
        assert not can_be_built(RULES.items[name])


@each(RULES.items, lambda item: item.civ)
def test_a_civilizations_own_item_is_for_it_alone_and_differs_from_what_it_replaces(entry):
    stranger = Scene(RULES.civilizations["CIVILIZATION_FRANCE" if "FRANCE" not in entry.civ else "CIVILIZATION_ROME"])
    stranger.refuses(Produce(stranger.capital.id, entry.id), "in its place|not open to your")
    if entry.replaces:
        owner = Scene(entry)
        owner.refuses(Produce(owner.capital.id, entry.replaces), f"You build {entry.id} in its place")
        changed = {name for name, value in asdict(entry).items() if value != getattr(RULES.items[entry.replaces], name)}
        assert changed - {"id", "name", "civ", "replaces"}


def after_building(item):
    scene = Scene(item)
    scene.have(item.id)
    return scene.me


@each(RULES.items, lambda item: getattr(item, "grants", None) or getattr(item, "converts", None))
def test_each_gift_of_a_wonder_or_project_arrives(entry):
    for field in ("grants", "converts"):
        gifts, with_all = getattr(entry, field, {}), after_building(entry)
        assert after_building(entry) == with_all
        for gift in gifts:
            with altered(entry, field, {name: amount for name, amount in gifts.items() if name != gift}):
                assert after_building(entry) != with_all, gift


@each(RULES.districts, lambda district: district.domestic or district.foreign)
def test_each_district_adds_its_share_to_routes_that_end_there(entry):
    scene = Scene(entry)
    towns = {"domestic": scene.found(FIELD), "foreign": scene.found(FIELD + 4, scene.other)}
    scene.spawn("UNIT_SCOUT", FIELD + 3)
    trader = scene.spawn("UNIT_TRADER", scene.capital.at)
    before = [offer.yields for offer in scene.me.route_offers(trader.id)]
    for town in towns.values():
        scene.install(entry.id, town.at - 1, town)
    gains = [kinds.Yields(**getattr(entry, field)) for field in towns]
    assert [offer.yields for offer in scene.me.route_offers(trader.id)] == list(map(kinds.Yields.plus, before, gains))


def after_using(person):
    scene = Scene(person)
    scene.arrange(["COASTAL"])
    scene.acquire()
    return scene.me, [notice for *_, notice in scene.world.take_log() if notice.kind == "boosted"]


@each(RULES.great_people, lambda person: person.grants)
def test_each_gift_of_a_great_person_arrives(entry):
    with_all = after_using(entry)
    for gift in entry.grants:
        with altered(entry, "grants", {name: amount for name, amount in entry.grants.items() if name != gift}):
            assert after_using(entry) != with_all, gift


# Units


@each(RULES.units, lambda unit: unit.strength)
def test_each_fighting_unit_hurts_an_enemy_with_its_stated_strength(entry):
    scene = Scene(entry)
    unit, foe = face(scene, entry.id)
    assert scene.me.unit(unit.id).range == (entry.range or 1)
    fight = scene.me.do(Attack(unit.id, foe.at))[0].fight
    assert (fight.attack_parts[0], foe.health < 100) == (("base", entry.ranged or entry.strength), True)


@each(RULES.units, lambda unit: unit.id != "UNIT_SPY")
def test_each_unit_travels_as_far_as_stated(entry):
    scene = Scene(entry)
    if scene.world.layer_of(entry.id) is None:
        unit, goal = scene.unit(entry.id, FIELD), scene.capital.at
    else:
        scene.paint(GRID.within(FIELD, 7) if "SEA" in RULES.item_tags[entry.id] else (), COAST)
        unit, goal = scene.unit(entry.id, FIELD), FIELD + entry.moves
    scene.me.do(Move(unit.id, goal))
    assert (unit.at, unit.moves) == (goal, 0)


@each(RULES.promotions)
def test_each_promotion_can_be_earned_by_each_of_its_classes(entry):
    for unit_class in entry.classes:
        kind = next(unit.id for unit in RULES.units.values() if unit.unit_class == unit_class)
        assert len(Scene(entry).unit(kind, FIELD).promotions) == entry.level


# Land


@each(RULES.improvements)
def test_each_improvement_can_be_built(entry):
    scene = Scene(entry)
    assert scene.me.tiles[scene.improve(next(grounds_for(entry)), entry.id)].improvement == entry.id


@each(RULES.resources)
def test_each_resource_occurs_yields_and_can_be_improved(entry):
    scene = Scene()
    place = scene.improve(tile_that_is(entry.id, wild_tiles()), entry.improvement)
    holdings, with_it = scene.me.holdings(), scene.me.tile_yields(place)
    assert (entry.id in holdings.luxuries, entry.id in holdings.extraction) == (
        entry.kind == "LUXURY",
        entry.kind == "STRATEGIC",
    )
    scene.paint(place, resource=None)
    assert sum(with_it) > sum(scene.me.tile_yields(place))


# Research


def is_open(scene, entry):
    """Set up a use of something that research unlocks, and return a test of whether it is allowed."""
    match entry:
        case kinds.UnitKind(faith_only=True):
            scene.prepare(entry.id)
            scene.empire.faith, command = 1e5, Purchase(scene.capital.id, entry.id, "faith")
        case kinds.Item():
            command = Produce(scene.capital.id, entry.id, scene.prepare(entry.id))
        case kinds.Improvement():
            command = Improve(scene.spawn("UNIT_BUILDER", scene.plot(next(grounds_for(entry)))).id, entry.id)
        case kinds.Feature():
            command = Improve(scene.spawn("UNIT_BUILDER", scene.plot(tile_that_is(entry.id))).id, "remove_feature")
        case kinds.Policy():
            return lambda: entry.id in scene.me.politics().cards
        case kinds.Government():
            return lambda: entry.id in scene.me.politics().governments
        case kinds.Resource():
            scene.paint(scene.capital.at + 1, tile_that_is(entry.id))
            return lambda: scene.me.tiles[scene.capital.at + 1].resource == entry.id
    return lambda: scene.me.obstacle(command) is None


@each(RULES.research, lambda subject: RULES.unlocks[subject.id])
def test_each_technology_and_civic_opens_all_that_it_unlocks(entry):
    for unlocked in map(RULES.entries.get, RULES.unlocks[entry.id]):
        scene = Scene(unlocked)
        allowed = is_open(scene, unlocked)
        scene.learn(*entry.after)
        # What the item stands on may have taken the same research.
        scene.world.books[0].known.discard(entry.id)
        assert not allowed(), unlocked.id
        scene.learn(entry.id)
        assert allowed(), unlocked.id


def kill(scene, kind, victim):
    if kind != "UNIT_WARRIOR":
        scene.have(kind)
    unit, foe = face(scene, RULES.versions[scene.empire.civ][kind], foe_health=1)
    if victim == "barbarian":
        scene.world.remove(foe)
        scene.barbarian(foe.kind, foe.at, health=1)
    scene.me.do(Attack(unit.id, foe.at))
    scene.world.remove(unit)


def step_onto(scene, landmark):
    scene.camp(FIELD) if landmark == "camp" else scene.paint(FIELD, landmark=landmark)
    unit = scene.spawn("UNIT_WARRIOR", FIELD - 1)
    scene.me.do(Move(unit.id, FIELD))
    scene.world.remove(unit)


def start_route(scene, index):
    town = scene.towns(index + 2)[-1]
    if index:
        scene.have("BUILDING_MARKET", town)
    scene.have("UNIT_TRADER")
    scene.next_turn()
    scene.me.do(StartRoute(scene.me.trade().idle_traders[0], town.at))


def fight_a_war(scene, index):
    scene.other = index + 1
    scene.declare_war()


def take_a_pantheon(scene, _):
    scene.empire.faith = scene.me.politics().pantheon_price
    scene.me.do(ChoosePantheon(next(iter(RULES.beliefs))))


def take_a_city(scene, index):
    scene.declare_war()
    scene.found(FIELD + 5 * index, scene.other).health = 1
    scene.me.do(Attack(scene.spawn("UNIT_TANK", FIELD + 5 * index - 1).id, FIELD + 5 * index))


def convert_a_town(scene, index):
    town = scene.towns(index + 2)[-1]
    scene.me.do(Preach(scene.spawn("UNIT_MISSIONARY", town.at, identity="RELIGION_SHINTO").id))
    scene.next_turn()


def steal_a_boost(scene, _):
    scene.learn("TECH_EDUCATION", player=scene.other)
    scene.install("DISTRICT_CAMPUS", scene.their_capital.at + 1, scene.their_capital)
    scene.reveal()
    while not scene.empire.tallies.get("SPY_MISSIONS"):
        spy = scene.spawn("UNIT_SPY", scene.their_capital.at)
        scene.me.do(SendSpy(spy.id, spy.at, "MISSION_STEAL_TECH_BOOST"))
        scene.next_turn(RULES.missions["MISSION_STEAL_TECH_BOOST"].turns)


def widen_the_government(scene, index):
    scene.adopt(next(each for each in RULES.governments.values() if sum(each.slots.values()) > index))


WONDERS = [name for name in RULES.buildings if RULES.is_wonder(name)]
SPECIALTIES = [entry.id for entry in RULES.districts.values() if entry.specialty]

# What a player does to add one more, for the count so far.
DEEDS = {
    "CITIES": lambda scene, index: scene.towns(index + 1),
    "COASTAL_CITIES": lambda scene, index: scene.arrange(["COASTAL"], scene.towns(index + 1)[-1]),
    "POPULATION": lambda scene, index: scene.grow(index + 2),
    "LARGEST_CITY": lambda scene, index: scene.grow(index + 2),
    "SPECIALTY_DISTRICTS": lambda scene, index: scene.have(SPECIALTIES[index % 2], scene.towns(index // 2 + 1)[-1]),
    "WONDERS": lambda scene, index: scene.have(WONDERS[index]),
    "TILES_IMPROVED": lambda scene, _: scene.improve(tile_that_is("TERRAIN_GRASS"), "IMPROVEMENT_FARM"),
    "RESOURCES_IMPROVED": lambda scene, _: scene.improve(tile_that_is("RESOURCE_WHEAT"), "IMPROVEMENT_FARM"),
    "TILES_SEEN": lambda scene, index: (
        index % 5 or scene.world.remove(scene.spawn("UNIT_SCOUT", GRID.at(index // 5 % 12 * 2, 8 + index // 60 * 3)))
    ),
    "LAND_UNITS": lambda scene, _: scene.have("UNIT_WARRIOR"),
    "SHIPS": lambda scene, _: (scene.plot(COAST), scene.have("UNIT_GALLEY")),
    "TRADE_ROUTES": start_route,
    "POLICY_SLOTS": widen_the_government,
    "PANTHEON": take_a_pantheon,
    "CIVS_MET": lambda scene, index: scene.spawn("UNIT_SCOUT", ring(scene.capital.at)[index], index + 1),
    "VILLAGES": lambda scene, _: step_onto(scene, "village"),
    "CAMPS_CLEARED": lambda scene, _: step_onto(scene, "camp"),
    "KILLS": lambda scene, _: kill(scene, "UNIT_WARRIOR", "rival"),
    "BARBARIANS_KILLED": lambda scene, _: kill(scene, "UNIT_WARRIOR", "barbarian"),
    "WARS": fight_a_war,
    "FRIENDSHIPS": lambda scene, index: scene.agree("friendship", index + 1),
    "FOUNDED": lambda scene, index: scene.towns(index + 2),
    "CITIES_TAKEN": take_a_city,
    "DISTRICTS_BUILT": lambda scene, index: scene.have(SPECIALTIES[index]),
    "WONDERS_BUILT": lambda scene, index: scene.have(WONDERS[index]),
    "UNIQUES_BUILT": lambda scene, _: scene.have("UNIT_LINE_INFANTRY"),
    "SPACE_PROJECTS": lambda scene, index: scene.have(RULES.space_race[index]),
    "BOOSTS": lambda scene, index: (take_a_pantheon(scene, 0) if index else scene.grow(7), scene.next_turn()),
    "ERAS_REACHED": lambda scene, index: scene.learn(("TECH_CURRENCY", "TECH_EDUCATION")[index]),
    "GOVERNMENTS": lambda scene, index: widen_the_government(scene, 2 + 2 * index),
    "FIRST_CONTACTS": lambda scene, index: scene.spawn("UNIT_SCOUT", ring(scene.capital.at)[index], index + 1),
    "PANTHEONS": take_a_pantheon,
    "RELIGIONS": lambda scene, _: scene.found_religion(),
    "CONVERSIONS": convert_a_town,
    "GREAT_PEOPLE": lambda scene, _: scene.me.do(Recruit(scene.me.candidates()[0].person, "gold")),
    "GREAT_WORKS": lambda scene, _: scene.me.do(Activate(scene.person("PERSON_HOMER").id)),
    "SUZERAINTIES": lambda scene, _: scene.minor(envoys=NUMBERS.city_states.suzerain),
    "ALLIANCES": lambda scene, index: scene.ally(list(RULES.alliances)[index], index + 1),
    "ROUTES_STARTED": start_route,
    "SPY_MISSIONS": steal_a_boost,
}


def add_one(scene, what, index):
    if what in DEEDS:
        DEEDS[what](scene, index)
    elif what in RULES.research:
        scene.learn(what)
    elif what in RULES.improvements:
        scene.improve(next(grounds_for(RULES.improvements[what])), what)
    elif what.startswith("IMPROVED_"):
        resource = RULES.resources[what.removeprefix("IMPROVED_")]
        scene.improve(tile_that_is(resource.id, wild_tiles()), resource.improvement)
    elif what.startswith("KILLS_BY_"):
        kill(scene, what.removeprefix("KILLS_BY_"), "rival")
    elif what in RULES.units:
        scene.plot(COAST)
        scene.have(what)
    else:
        scene.have(what, scene.towns(index + 1)[-1])


def boost_can_be_earned(subject):
    """Before the subject is known, and by its own deeds alone: gifts of boosts are left out."""
    scene, (what, count) = Scene(seats=4), subject.boost
    with altered(NUMBERS, "village_gifts", ({"GOLD": 1},)):
        scene.next_turn()
        assert subject.id not in research.tree_of(scene.empire, subject.id).boosted
        for index in range(count):
            add_one(scene, what, index)
        scene.next_turn()
    return (0, "boosted", subject.id) in [(player, n.kind, n.what) for _, player, n in scene.world.take_log()]


@each(RULES.research, lambda subject: subject.boost)
def test_each_boost_can_be_earned(entry):
    assert boost_can_be_earned(entry)


ONCE = ("PANTHEON", "PANTHEONS", "RELIGIONS", "UNIQUES_BUILT", "GREAT_WORKS", "SUZERAINTIES", "SPY_MISSIONS")


@pytest.mark.parametrize("tally", RULES.vocabulary.tallies)
def test_each_tally_is_counted(tally):
    subject = list(RULES.techs.values())[-1]
    with altered(subject, "boost", (tally, 100 if tally == "TILES_SEEN" else 1 if tally in ONCE else 2)):
        assert boost_can_be_earned(subject)


def test_a_planted_boost_that_needs_its_own_subject_is_caught():
    with altered(RULES.techs["TECH_WRITING"], "boost", ("BUILDING_LIBRARY", 1)):
        assert not boost_can_be_earned(RULES.techs["TECH_WRITING"])
