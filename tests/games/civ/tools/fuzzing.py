"""Random calls with random arguments, in a crowded world that is at war."""

from collections import Counter
from random import Random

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
from longgame.games.civ.tools.translation import call_for
from tests.games.civ.engine import monkey
from tests.games.civ.engine.helpers import restored

CALLS_A_SEAT = 8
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
    "votes": [
        "[]",
        "[",
        '[{"hash":1,"option":1,"target":0}]',
        '[{"hash":"patronage","option":2,"target":1,"votes":9}]',
    ],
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


def _any_call(realm, random):
    """Half are any tool with any arguments. Those seldom do much, so the rest are plausible commands."""
    command = monkey.random_command(realm, random)
    if random.random() < 0.5 and not realm.obstacle(command) and not isinstance(command, commands.EndTurn):
        call = call_for(realm, command)
        return call.name, call.arguments()
    name = random.choice([*SCHEMAS, *["unit_action"] * 8])
    return name, any_arguments(SCHEMAS[name], realm, random)


def _compare_under_fog(world, random):
    player = world.state.active
    twin = restored(world, disguised(world, player, random, within_reach=True))
    realms = EngineRealm(world, player), EngineRealm(twin, player)
    for name in QUERIES:
        arguments = any_arguments(SCHEMAS[name], realms[0], random)
        real, other = (repr(attempt(Desk(realm, Diary(), Guard()), name, arguments)) for realm in realms)
        assert real == other, (name, arguments)
    assert len({briefs.brief(realm, Diary(), "push", True).text for realm in realms}) == 1
    return len(QUERIES)


def fuzz(seed, turns):
    """Raises at the first fault, and otherwise counts what it tried."""
    random, diary, counts = Random(seed), Diary(), Counter()
    world = monkey.crowded_world(random)
    while world.state.turn <= turns and not world.state.ending:
        if random.random() < 0.1:
            counts["compared under fog"] += _compare_under_fog(world, random)
        before, seat = world.snapshot(), world.state.active
        for _ in range(CALLS_A_SEAT):
            if world.state.ending or world.state.active != seat:
                break
            realm, kept = EngineRealm(world, seat), repr(diary)
            name, arguments = _any_call(realm, random)
            result, after = attempt(Desk(realm, diary, Guard()), name, arguments), world.snapshot()
            kind = "refusals" if isinstance(result, Exception) else "queries" if name in QUERIES else "actions"
            counts[kind] += 1
            assert kind == "actions" or (after, repr(diary)) == (before, kept), (seed, name, arguments)
            assert not isinstance(result, Illegal) or str(result).startswith(("Error: ", "Empty reflections: "))
            assert 0 < len(str(result)) < 20_000
            before = after
        else:
            if not world.state.ending and world.state.active == seat:
                briefs.brief(realm, diary, "civbench", full=False)
                realm.do(commands.EndTurn(regardless=True))
    counts["turns"] = world.state.turn - 1
    return counts
