from dataclasses import replace
from itertools import accumulate
from random import Random

import msgspec
import pytest

import longgame
from longgame.core.errors import Illegal
from longgame.core.events import NOBODY
from longgame.core.tools import read_call
from longgame.games.civ import chronicle
from longgame.games.civ.api import commands
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.engine import cities, units
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.tools import standing
from longgame.games.civ.tools.desk import EndTurn
from longgame.games.civ.tools.sampling import sample_queries
from longgame.games.civ.tools.translation import call_for, through_tools
from longgame.record.entries import Briefed, Called, Happened
from longgame.record.reading import read_entries
from longgame.testing import check_game, playthrough_digest
from longgame.testing.playthrough import new_game
from longgame.testing.position import restored
from tests.games.civ.engine.helpers import Stage
from tests.games.civ.tools import reader
from tests.games.civ.tools.helpers import NOTES, SMALL, midgame
from tests.wire import ModelServer, call

GOLDEN = {2: "c4c831dd620e8b9d879b5f0924c87dc81ec7b48d69565a8403b7d398f9b642f9"}


def small_game(**settings):
    return new_game(RULEBOOK, SMALL | settings, seed=1)


def make(game, tool, /, **arguments):
    return game.call(game.pending()[0], read_call(game.tools(), tool, arguments))


def pass_turns(game, decisions):
    for _ in range(decisions):
        game.call(game.pending()[0], EndTurn.unwritten(force=True))


def test_it_keeps_the_protocol():
    check_game("civ", SMALL | {"turns": 14}, games=1, every=12)


def dutiful(realm, random):
    """Asks every query and does the first thing that it can, so that the golden game owes nothing to the bots."""
    yield from sample_queries(realm) if realm.turn % 10 == 0 else ()
    for unit in realm.units():
        sites = [commands.FoundCity(unit.id, site.at) for site in realm.city_sites()[:1]]
        ideas = [commands.FoundCity(unit.id), *sites, commands.Automate(unit.id)] if unit.idle else []
        yield from [call_for(realm, idea) for idea in ideas if not realm.obstacle(idea)][:1]
    for blocker in realm.blockers():
        if blocker.kind == "production":
            items = [o.item for o in realm.build_options(blocker.city) if "UNIT_" in o.item and not o.obstacle]
            yield call_for(realm, commands.Produce(blocker.city, random.choice(items)))
        elif blocker.kind in ("tech", "civic"):
            yield call_for(realm, commands.Study(realm.studies(blocker.kind).open[0].id))
    yield EndTurn(**NOTES, force=True)


def test_the_golden_playthrough():
    rulebook = replace(RULEBOOK, bots={"": dutiful})
    assert playthrough_digest(rulebook, SMALL | {"turns": 40}, seed=7) == GOLDEN[RULEBOOK.version]


def test_the_options_use_every_tool_that_a_midgame_allows():
    game = midgame()
    offered = {option.name for option in game.options(game.pending()[0])}
    assert offered >= {tool.name for tool in game.tools() if tool.read_only} - {
        "get_trade_destinations",
        "get_gp_advisor",
    }
    assert offered >= {"unit_action", "set_city_production", "send_message", "end_turn"}


def test_a_seat_cannot_even_look_out_of_turn():
    with pytest.raises(Illegal, match="not your turn"):
        small_game().call("korea", standing.GetGameOverview())


def test_the_guard_survives_a_restore_and_starts_afresh_for_the_next_seat():
    game = small_game()
    before = game.digest()
    for _ in range(5):
        make(game, "get_units")
    assert game.digest() == before
    with pytest.raises(Illegal, match="limit"):
        make(restored(game), "get_units")
    pass_turns(game, 1)
    assert "Warning" not in make(game, "get_units").text


@pytest.mark.parametrize(("sensorium", "reports"), [("pull", []), ("civbench", [10]), ("push", list(range(1, 12)))])
def test_what_is_pushed_is_recorded(sensorium, reports):
    game = small_game(sensorium=sensorium)
    pass_turns(game, 30)
    shown = [event for event in game.take_events() if isinstance(event, chronicle.Shown) and event.role == "babylon"]
    assert [event.turn for event in shown if "victory_progress" in event.parts] == reports
    assert bool(shown) == (sensorium != "pull")


def test_a_warning_is_recorded_with_the_rival_that_it_is_about():
    game = small_game()
    game.world.meet(0, 1)
    game.world.civs[0].projects.append("PROJECT_LAUNCH_EARTH_SATELLITE")
    pass_turns(game, 1)
    assert game.take_events()[-1].warnings == ("science_race:babylon",)
    assert "Science race: Babylon has 1/4 space projects" in game.brief("korea", False).text


def test_a_diary_and_a_message_reach_only_their_own():
    game = small_game()
    game.world.meet(0, 1)
    make(game, "send_message", other_player_id=1, text="A secret\nplan")
    make(game, "end_turn", **NOTES)
    heard = {event.text(): event.audience for event in game.take_events() if event.text()}
    assert heard['Turn 1: Babylon to Korea: "A secret plan"'] == ("babylon", "korea")
    assert [audience for text, audience in heard.items() if "My planning note." in text] == [("babylon",)]
    assert "A secret plan" in game.brief("korea", True).text
    pass_turns(game, 1)
    assert not any(word in game.brief("scotland", True).text for word in ("secret", "note", "Babylon"))


def test_news_is_one_event_for_those_who_know_the_names_in_it():
    stage = Stage(4)
    stage.meet(), stage.world.meet(0, 2), stage.world.meet(1, 2)
    stage.world.take_log()
    stage.declare_war()
    stage.learn("TECH_POTTERY")
    war, learned = chronicle.deeds(stage.world.take_log(), ["a", "b", "c", "d"], stage.world.grid)
    assert (war.text(), war.audience) == ("Turn 1: A declares war on B.", ("a", "b", "c"))
    assert (learned.what, learned.text(), learned.audience) == ("TECH_POTTERY", "", NOBODY)


def test_conceding_is_a_loss_whatever_the_score():
    game = small_game(civs=2)
    make(game, "unit_action", unit_id=0, action="found_city")
    assert make(game, "concede", confirm="babylon").closes
    assert [(each.role, each.rank) for each in game.standings()] == [("korea", 1), ("babylon", 2)]
    assert game.standings()[1].score > game.standings()[0].score
    with pytest.raises(Illegal, match="GAME OVER"):
        game.call("babylon", standing.GetGameOverview())


def test_a_conquest_that_wins_closes_the_decision_and_stops_a_bot():
    game = small_game(civs=2)
    world = game.world
    for empire in world.civs:
        cities.found(world, next(iter(empire.units.values())))
    [capital] = world.civs[1].cities.values()
    tank = units.raise_unit(world, 0, "UNIT_TANK", world.grid.neighbours[capital.at][0])
    tank.moves, capital.health = 4.0, 1
    orders = [commands.MakeGesture(1, "surprise_war"), commands.Attack(tank.id, capital.at), commands.EndTurn()]
    replies = [game.call("babylon", c) for c in through_tools(lambda *_: orders)(game.view("babylon"), Random())]
    assert [reply.closes for reply in replies] == [False, True]
    assert replies[1].text.endswith("GAME OVER — VICTORY. Babylon wins a domination victory on turn 1.")
    verdicts = [(event.audience, event.text()[:19]) for event in game.take_events()[-2:]]
    assert verdicts == [(("babylon",), "GAME OVER — VICTORY"), (("korea",), "GAME OVER — DEFEAT.")]


def test_frames_rebuild_the_map_and_the_fog_without_the_rules():
    game, random, board, sizes = small_game(turns=30), Random(1), {}, []
    while True:
        frame = msgspec.json.decode(msgspec.json.encode(game.frame()))
        assert restored(game).frame() == game.frame()
        sizes.append(sum(len(places) for _, places in frame["tiles"]))
        board |= {place: Tile(**tile) for tile, places in frame["tiles"] for place in places}
        assert [board[place] for place in range(frame["width"] * frame["height"])] == game.world.tiles
        ours, realm = frame["civs"]["korea"], game.view("korea")
        edges = list(accumulate(ours["in_sight"]))
        seen = [place for start, end in zip(edges[::2], edges[1::2], strict=False) for place in range(start, end)]
        assert seen == list(filter(realm.in_sight, range(realm.grid.size)))
        assert sorted(at for kind in ours["units"].values() for at in kind[::2]) == sorted(u.at for u in realm.units())
        assert [city[1] for city in ours["city_list"]] == [city.name for city in realm.cities()]
        if game.ending:
            break
        for role in game.roles:
            for each in RULEBOOK.bots[""](game.view(role), random):
                game.call(role, each)
    assert 0 < max(sizes[1:]) < sizes[0] / 20


def test_a_script_that_reads_only_text_plays_through_the_harness(tmp_path):
    with ModelServer(reader.play, window=32_000) as server:
        match = longgame.play("civ", [server.player()], seed=2, settings=SMALL | {"turns": 21}, out=tmp_path / "m")
    usage, entries = match.seat_usage["babylon"], list(read_entries(match.path))
    assert (usage.decisions, usage.fallbacks, usage.unreadable) == (21, 0, 0)
    assert sum(isinstance(entry, Briefed) and entry.full for entry in entries) == 5
    assert reader.SENTENCE in server.requests[-1].messages[0].text
    asked = [e for e in entries if isinstance(e, Called) and e.tool == "get_victory_progress"]
    shown = [e.data for e in entries if isinstance(e, Happened) and e.event == "shown" and e.data["role"] == "babylon"]
    assert (len(asked), sum("victory_progress" in each["parts"] for each in shown)) == (1, 2)
    assert longgame.verify(match.path).ok


def test_a_model_that_only_loops_is_passed_over_at_a_small_cost(tmp_path):
    with ModelServer([call("get_units")]) as server:
        match = longgame.play("civ", [server.player()], seed=2, settings=SMALL | {"turns": 2}, out=tmp_path / "m")
    assert (match.seat_usage["babylon"].fallbacks, len(server.requests)) == (2, 16)


def test_a_deed_has_the_turn_in_which_it_was_done():
    game = small_game(civs=2)
    make(game, "unit_action", unit_id=0, action="found_city")
    make(game, "set_research", tech_or_civic="pottery")
    game.world.civs[0].techs.spare = 100.0
    pass_turns(game, 1)
    settler = next(iter(game.world.civs[1].units.values()))
    settler.order, settler.destination = "found_city", settler.at
    game.take_events()
    pass_turns(game, 1)
    turns = {event.kind: event.turn for event in game.take_events() if isinstance(event, chronicle.Deed)}
    assert turns == {"founded": 1, "learned": 2}


def test_a_restored_game_has_its_yields_worked_out():
    world = restored(midgame()).world
    assert all(len(world.books[empire.id].outputs) == len(empire.cities) > 0 for empire in world.civs)


def test_most_turns_begin_without_a_report_on_each_rival(monkeypatch):
    game = small_game()
    game.world.meet(0, 1)
    monkeypatch.delattr(type(game.view("korea")), "rivals")
    pass_turns(game, 1)
    assert "You have met Babylon" in game.brief("korea", False).text


def test_the_table_has_the_worlds_news_without_names():
    game = small_game()
    game.world.state.wonders.append("BUILDING_STONEHENGE")
    game.world.civs[1].projects.append("PROJECT_LAUNCH_EARTH_SATELLITE")
    make(game, "concede", confirm="babylon")
    assert game.table().splitlines() == [
        "Turn 1 of 330: 2 of 3 civilizations in play on a duel pangaea map",
        "Wonders built: 1, last the Stonehenge",
        "Space projects done: Launch Earth Satellite x1",
    ]


def test_only_spectators_get_the_scoreboard():
    game = small_game(barbarians=False)
    make(game, "unit_action", unit_id=0, action="found_city")
    pass_turns(game, 27)
    [board] = (event for event in game.take_events() if isinstance(event, chronicle.Scoreboard))
    assert board.audience == NOBODY
    assert board.text().startswith(
        f"Turn 10 scores (cities/techs/military): Babylon {board.scores['babylon']} (1/0/20), "
    )
