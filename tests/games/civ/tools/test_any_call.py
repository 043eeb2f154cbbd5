"""Random calls with random arguments, in a crowded world that is at war."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from longgame.core.errors import Illegal, Unreadable
from longgame.core.tools import declare, read_call
from longgame.games.civ.api import commands
from longgame.games.civ.engine.disguise import disguised
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools import briefs
from longgame.games.civ.tools.desk import TOOLS, Desk
from longgame.games.civ.tools.diary import Diary
from longgame.games.civ.tools.guard import Guard
from longgame.games.civ.tools.reading import with_full_ids
from longgame.games.civ.tools.sampling import sample_queries
from longgame.games.civ.tools.translation import call_for
from tests.games.civ.engine import monkey
from tests.games.civ.engine.helpers import restored
from tests.games.civ.tools.helpers import midgame

SCHEMAS = {tool.name: declare(tool).parameters for tool in TOOLS}
QUERIES = [tool.name for tool in TOOLS if tool.read_only]
NONSENSE = ["", " ", "_", "{0}", "%s\x00\x1b[2J", "0=0,,=", "ß" * 3000, "(", -1, 2**70, 1.5, None, True, [], {"a": 1}]
WORDS = {
    "item_name": RULES.items,
    "district_type": RULES.districts,
    "wonder_name": RULES.buildings,
    "improvement": RULES.improvements,
    "promotion_type": RULES.promotions,
    "tech_or_civic": RULES.research,
    "government_type": RULES.governments,
    "belief_type": RULES.beliefs,
    "religion_type": RULES.religions,
    "follower_belief": RULES.beliefs,
    "founder_belief": RULES.beliefs,
    "governor_type": RULES.governors,
    "weapon": RULES.weapons,
    "votes": ["[]", "[", '[{"hash":1,"option":1,"target":0}]', '[{"hash":"patronage","option":2,"target":1,"votes":9}]'],
    "offer_resources": ["", "", *RULES.resources],
    "request_resources": ["", "", *RULES.resources],
    "assignments": [f"{slot}={card}" for slot in range(3) for card in RULES.policies],
}


def any_arguments(schema, realm, random):
    near = random.choice([*realm.units(), *realm.cities(), None])
    x, y = realm.grid.xy(
        random.choice(realm.grid.within(near.at, 2))
        if near and random.random() < 0.7
        else random.randrange(realm.grid.size)
    )

    def value(name, field):
        if random.random() < 0.03:
            return random.choice(NONSENSE)
        if name.endswith("_id") or name == "unit_index":
            owned = {"unit_id": realm.units, "unit_index": realm.units, "city_id": realm.cities}.get(name, list)()
            return random.choice([each.id for each in owned] or [0, 1, 2, 3, 63])
        if name[-1] in "xy" and field["type"] == "integer":
            return x if name[-1] == "x" else y
        if field["type"] == "array":
            return [any_arguments(field["items"], realm, random) for _ in range(3)]
        plain = {"integer": [0, 0, 1, 4], "boolean": [False, True]}.get(field["type"], RULES.entries)
        return random.choice(list(field.get("enum") or WORDS.get(name, plain)))

    wanted = schema.get("required", ())
    fields = schema.get("properties", {}).items()
    return {name: value(name, field) for name, field in fields if name in wanted or random.random() < 0.85}


def attempt(desk, name, arguments):
    try:
        return desk.call(read_call(TOOLS, name, arguments))
    except (Illegal, Unreadable) as refusal:
        return refusal


@pytest.mark.parametrize("seed", range(2))
def test_no_call_crashes_and_only_actions_that_stand_change_anything(seed):
    random, diary, outcomes = Random(seed), Diary(), Counter()
    world = monkey.crowded_world(random)
    before = world.snapshot()
    for _ in range(700):
        realm = EngineRealm(world, world.state.active)
        name = random.choice([*SCHEMAS, *["unit_action"] * 8])
        kept = repr(diary)
        result = attempt(Desk(realm, diary, Guard()), name, any_arguments(SCHEMAS[name], realm, random))
        refused, after = isinstance(result, Exception), world.snapshot()
        outcomes[refused, name in QUERIES] += 1
        if refused or name in QUERIES:
            assert (after, repr(diary)) == (before, kept), (name, result)
        if isinstance(result, Illegal):
            assert str(result).startswith(("Error: ", "Empty reflections: "))
        assert 0 < len(str(result)) < 20_000
        before = after
    assert min(outcomes[refused, query] for refused in (False, True) for query in (False, True)) >= 15


@pytest.mark.parametrize("seed", range(3))
def test_no_query_or_brief_shows_through_fog(seed):
    random = Random(seed)
    world = restored(midgame().world)
    for _ in range(seed):
        EngineRealm(world, world.state.active).do(commands.EndTurn(regardless=True))
    player = world.state.active
    twin = restored(world, disguised(world, player, random, within_reach=True))
    assert twin.tiles != world.tiles
    realms = EngineRealm(world, player), EngineRealm(twin, player)
    asked = [(query.name, query.arguments()) for query in sample_queries(realms[0])]
    asked += [(name, any_arguments(SCHEMAS[name], realms[0], random)) for name in QUERIES * 12]
    for name, arguments in asked:
        real, other = (repr(attempt(Desk(realm, Diary(), Guard()), name, arguments)) for realm in realms)
        assert real == other, (name, arguments)
    assert len({briefs.brief(realm, Diary(), "push", True).text for realm in realms}) == 1


def test_a_legal_command_is_the_same_after_being_written_as_a_call():
    random, kinds = Random(0), set()
    for step in range(3000):
        if step % 500 == 0:
            world = monkey.crowded_world(random)
        realm = EngineRealm(world, world.state.active)
        command = monkey.random_command(realm, random)
        if realm.obstacle(command) or isinstance(command, commands.Concede):
            continue
        if isinstance(command, commands.Produce) and getattr(RULES.items[command.item], "site", None) is None:
            command = replace(command, at=None)
        if not isinstance(command, commands.EndTurn):
            call = call_for(realm, command)
            assert with_full_ids(realm, read_call(TOOLS, call.name, call.arguments())).command(realm) == command
            kinds.add(type(command))
        realm.do(command)
    assert len(kinds) >= 32
