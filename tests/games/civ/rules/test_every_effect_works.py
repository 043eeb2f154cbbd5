"""No effect in the rules data is decoration: take any one away, and some play comes out otherwise."""

from itertools import islice, product

import pytest

from longgame.core.errors import Illegal
from longgame.games.civ.api.tiles import is_land, is_water, tags_of
from longgame.games.civ.rules import RULES, kinds
from longgame.games.civ.rules.effects import Bonuses, Effect, meets
from longgame.games.civ.rules.validation import subject_tags
from tests.games.civ.rules.affair_probes import PROBES
from tests.games.civ.rules.probes import Subject
from tests.games.civ.rules.scenes import Impossible, Scene, all_tiles, altered, civ_for, ways_to_meet, wild_tiles

FIELDS = ("effects", "empire", "adjacency", "rivals", "common", "a", "b")
MOST_TRIES = 50
SAMPLE = ("UNIT_BUILDER", "UNIT_WARRIOR", "UNIT_SWORDSMAN", "UNIT_ARCHER", "UNIT_GALLEY", "UNIT_MISSIONARY")
FIGHT_TAGS = subject_tags(RULES)["fight"] - subject_tags(RULES)["unit"]


def items_for(entry):
    """Those that the entry could bear on, starting with a few that are unlike each other."""
    if isinstance(entry, kinds.UnitKind):
        return [entry.id]
    classes = [entry.id] if isinstance(entry, kinds.UnitClass) else getattr(entry, "classes", ())
    items = [name for name in RULES.versions[civ_for(entry)].values() if RULES.items[name].cost]
    items = [name for name in items if not classes or not RULES.item_tags[name].isdisjoint(classes)]
    return sorted(items, key=lambda name: name not in SAMPLE)


def subjects(entry, effect):
    """Subjects that meet the effect's condition."""
    kind, when, items = RULES.vocabulary.stats[effect.stat].subject, effect.when, items_for(entry)
    when = when.replace("TARGET", next(iter(getattr(entry, "choices", ())), ""))
    if kind == "tile":
        own = f"{when} {entry.id}" if isinstance(entry, kinds.Improvement) else when
        usable = (tile for tile in all_tiles() if (is_land(tile) or is_water(tile)) and meets(tags_of(tile), own))
        yield from (Subject(tile=tile) for tile in usable)
    elif kind in ("neighbour", "site"):
        districts = [entry.id] if isinstance(entry, kinds.District) else [n for n in items if n in RULES.districts]
        for district, tile in product(districts, all_tiles() if kind == "neighbour" else wild_tiles()):
            names = [("FOR_" if kind == "neighbour" else "") + name for name in (district, RULES.base[district])]
            fits = kind == "neighbour" or meets(tags_of(tile), RULES.districts[district].site)
            if fits and meets(tags_of(tile).union(names), when):
                yield Subject(item=district, tile=tile)
    elif kind in ("item", "unit"):
        items = [name for name in items if kind == "item" or name in RULES.units]
        yield from (Subject(item=name) for name in items if meets(RULES.item_tags[name], when))
    elif kind == "fight":
        for name in (name for name in items if "MILITARY" in RULES.item_tags[name]):
            ways = ways_to_meet(when, RULES.item_tags[name])
            yield from (Subject(tags, name) for tags in ways if tags <= FIGHT_TAGS)
    elif kind in ("work", "calling"):
        tags = (frozenset([tag]) for tag in sorted(subject_tags(RULES)[kind]))
        yield from (Subject(each) for each in tags if meets(each, when))
    elif kind == "resource":
        strategic = [name for name, resource in RULES.resources.items() if resource.kind == "STRATEGIC"]
        yield from (Subject(frozenset([name])) for name in strategic if meets(frozenset([name]), when))
    else:
        yield from map(Subject, ways_to_meet(when))


def play(entry, field, stat, subject):
    try:
        scene = Scene(entry, player=int(field == "rivals"))
        scene.acquire(field)
        if RULES.vocabulary.stats[stat].subject == "city":
            scene.arrange(subject.tags)
        return PROBES[stat](scene, subject)
    except (Illegal, Impossible):
        return None


def works(entry, field, index, tries=MOST_TRIES):
    effects = getattr(entry, field)
    effect = effects[index]
    for subject in islice(subjects(entry, effect), tries) if effect.stat in PROBES else ():
        with_it = play(entry, field, effect.stat, subject)
        with altered(entry, field, effects[:index] + effects[index + 1 :]):
            if play(entry, field, effect.stat, subject) != with_it:
                return True
    return False


def dead_effects(entry):
    places = [(field, index) for field in FIELDS for index in range(len(getattr(entry, field, ())))]
    return [getattr(entry, field)[index] for field, index in places if not works(entry, field, index)]


SOURCES = {"common": RULES.numbers} | RULES.entries


@pytest.mark.parametrize("name", [name for name in SOURCES if any(getattr(SOURCES[name], f, ()) for f in FIELDS)])
def test_each_effect_changes_the_game(name):
    assert dead_effects(SOURCES[name]) == []


@pytest.mark.parametrize("entry", RULES.city_state_kinds.values(), ids=lambda entry: entry.id)
def test_each_reward_for_envoys_changes_the_game(entry):
    for tier, [effect] in enumerate(entry.tiers):
        subject = next(subjects(entry, effect))
        with_it = play(entry, "tiers", effect.stat, subject)
        with altered(entry, "tiers", (*entry.tiers[:tier], (), *entry.tiers[tier + 1 :])):
            assert play(entry, "tiers", effect.stat, subject) != with_it, effect


def stat_works(stat, amount, tries=MOST_TRIES):
    """Whether the engine heeds it, on a civilization or else on an improvement."""
    for entry in (RULES.civilizations["CIVILIZATION_FRANCE"], RULES.improvements["IMPROVEMENT_FARM"]):
        when = "BUILDING_MONUMENT" * (stat == "founded_with") or "MILITARY" * (stat == "slots")
        with altered(entry, "effects", (Effect(stat, amount, when),)):
            if works(entry, "effects", 0, tries):
                return True
    return False


@pytest.mark.parametrize("stat", RULES.vocabulary.stats)
def test_each_stat_is_heeded_and_its_probe_sees_nothing_where_there_is_nothing(stat):
    assert stat_works(stat, 50 if stat.endswith("percent") or stat in ("spread", "purge", "spy_defence") else 3)
    assert not stat_works(stat, 0, tries=1)


@pytest.mark.parametrize(
    ("name", "field", "effect"),
    [
        pytest.param("POLICY_AGOGE", "effects", Effect("production_percent", 50, "MELEE SEA"), id="no such item"),
        pytest.param(
            "BELIEF_STONE_CIRCLES", "effects", Effect("tile_faith", 2, "IMPROVEMENT_QUARRY WATER"), id="no such tile"
        ),
        pytest.param("BUILDING_BANK", "effects", Effect("route_capacity", 1), id="an empire's stat on a city"),
        pytest.param("TECH_BUTTRESS", "effects", Effect("embark", 1, "UNIT_WARRIOR"), id="already given"),
        pytest.param("UNIT_WARRIOR", "effects", Effect("range", 1), id="no use to this unit"),
        pytest.param("CIVILIZATION_ROME", "effects", Effect("housing", 1, "HAPPY"), id="a tag that is not asked"),
    ],
)
def test_a_planted_dead_effect_is_caught(name, field, effect):
    entry = RULES.entries[name]
    with altered(entry, field, (*getattr(entry, field), effect)):
        assert dead_effects(entry) == [effect]


def test_a_stat_that_the_engine_ignores_is_caught(monkeypatch):
    heed = Bonuses.__call__
    monkeypatch.setattr(
        Bonuses, "__call__", lambda self, stat, *tags: 0 if stat == "growth_percent" else heed(self, stat, *tags)
    )
    assert not stat_works("growth_percent", 50)
    assert dead_effects(RULES.beliefs["BELIEF_FERTILITY_RITES"]) != []


def test_a_new_stat_with_no_probe_is_caught(monkeypatch):
    monkeypatch.setitem(RULES.vocabulary.stats, "joy", kinds.Stat("city", "{} joy"))
    assert not stat_works("joy", 1)
