"""Random calls with random arguments, in a crowded world that is at war."""

from random import Random

import pytest
from msgspec.structs import replace

from longgame.core.tools import read_call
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
from tests.games.civ.tools.fuzzing import QUERIES, SCHEMAS, any_arguments, attempt, fuzz
from tests.games.civ.tools.helpers import midgame


@pytest.mark.parametrize("seed", range(3))
def test_no_call_crashes_shows_through_fog_or_changes_anything_unless_it_stands(seed):
    counts = fuzz(seed, turns=8)
    assert min(counts[kind] for kind in ("queries", "actions", "refusals", "compared under fog")) >= 15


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
