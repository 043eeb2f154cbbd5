"""The tools for religion, great people, city-states, the Congress, governors and spies, and the core set."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Illegal
from longgame.core.tools import read_call
from longgame.games.civ.api.commands import Vote
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools.congress import QueueWcVotes, hash_of
from longgame.games.civ.tools.desk import CORE, TOOLS
from longgame.testing.playthrough import new_game
from tests.games.civ.engine.helpers import at
from tests.games.civ.tools.helpers import NOTES, SMALL, Player, target


def test_a_religion_is_founded_and_spread_by_following_the_replies():
    player = Player()
    player.install("DISTRICT_HOLY_SITE", player.capital.at + 1)
    player.empire.great_points["CALLING_PROPHET"] = 99.0
    [number] = re.findall(r"recruit_great_person: Prophet Zoroaster \[individual_id:(\d+)\]", player.brief())
    [unit] = re.findall(
        r"RECRUITED\|Zoroaster at \S+ \[id:(\d+)\]", player("recruit_great_person", individual_id=number)
    )
    assert "Uruk (4,4), 0 away" in player("get_gp_advisor", unit_index=int(unit) % 65536)
    assert "Call found_religion" in player("unit_action", unit_id=unit, action="activate")
    assert "BELIEF_WORK_ETHIC +2 production" in player("get_religion_beliefs")
    choices = {"religion_type": "islam", "follower_belief": "Work Ethic", "founder_belief": "tithe"}
    assert (
        player("found_religion", **choices) == "RELIGION_FOUNDED|RELIGION_ISLAM|Uruk\nUruk at (4,4) CONVERTED to Islam"
    )
    town = player.found(at(9, 4))
    missionary = player.spawn("UNIT_APOSTLE", town.at + 1, identity="RELIGION_ISLAM")
    assert player.order(missionary, "spread_religion").startswith("SPREAD|Ur (9,4) now follows no religion|")
    assert "Ur (9,4) pop 1 | no religion | ISLAM 0 +4" in player("get_religion_spread")


def test_the_victory_report_has_six_races_and_leaves_out_the_unmet():
    player = Player(civs=3, victories=("culture",))
    player.meet()
    player.world.empires[1].relations[0].tourism = 10**6
    player.world.empires[2].diplomatic_points = 19
    report = player("get_victory_progress")
    assert re.findall(r"^[A-Z]+(?=[ :])", report, re.MULTILINE) == [
        *("CLOSE", "SCIENCE", "CULTURE", "RELIGIOUS", "DIPLOMATIC", "DOMINATION", "SCORE")
    ]
    assert "France (culture)" in report and "Macedon" not in report and "19" not in report
    assert report.count("no victory in this game") == 4


@pytest.mark.parametrize(
    ("points", "warning"),
    [(9, ""), (10, "Diplomatic race"), (15, "DIPLOMATIC VICTORY THREAT"), (18, "DIPLOMATIC VICTORY IMMINENT")],
)
def test_a_rivals_points_are_warned_of(points, warning):
    player = Player()
    player.meet()
    player.world.empires[1].diplomatic_points = points
    assert re.findall(r"(.*): France has \d+/20 points", player.brief()) == [warning] * bool(warning)


def test_a_religion_in_all_but_one_civilization_and_a_wavering_city_are_warned_of():
    player = Player(civs=3)
    player.meet()
    player.world.empires[1].religion = "RELIGION_SHINTO"
    player.convert(player.their_capital)
    assert "RELIGIOUS VICTORY" not in player.brief()
    player.convert(player.world.civs[2].cities[65536])
    player.grow(12, player.their_capital)
    player.found(player.their_capital.at - 4).loyalty = 40
    assert "RELIGIOUS VICTORY THREAT: France has Shinto in 2/3 civilizations" in player.brief()
    assert "LOYALTY: Ur has 40 (-16/turn), and revolts in 3 turns" in player.brief()
    assert "LOYALTY 40 (-16/turn: nearby citizens -16)" in player("get_cities")


def test_envoys_governors_and_dedications_by_name_or_number():
    player = Player(minors=1)
    player.minor("CITY_STATE_GENEVA", envoys=2)
    player.learn("CIVIC_MYSTICISM", "CIVIC_STATE_WORKFORCE", "CIVIC_EARLY_EMPIRE")
    assert "Geneva [player 2] Scientific | envoys: you 2, best rival 0 | suzerain: nobody, you need 1 more" in player(
        "get_city_states"
    )
    assert player("send_envoy", player_id=2) == "ENVOY_SENT|Geneva|you have 3 there\nYou are now the suzerain of Geneva"
    player("appoint_governor", governor_type="educator")
    assert "assign_governor: GOVERNOR_THE_EDUCATOR" in player.brief()
    assert player("assign_governor", governor_type="THE_EDUCATOR", city_id=0).startswith("ASSIGNED|")
    assert player("promote_governor", governor_type="THE_EDUCATOR", promotion_type="Researcher").endswith("RESEARCHER")
    player.world.state.era = 1
    assert "2 Monumentality: +1 era score for each of: districts built" in player("end_turn", **NOTES)
    assert "from 0 to 5" in player.refusal("choose_dedication", dedication_index=6)
    assert player("choose_dedication", dedication_index=2) == "DEDICATION_CHOSEN|Monumentality"


def test_a_spy_is_sent_on_a_mission_in_one_call():
    player = Player()
    player.learn("CIVIC_DIPLOMATIC_SERVICE")
    player.reveal()
    spy = player.spawn("UNIT_SPY", player.capital.at)
    assert "IDLE | can do here: COUNTERSPY 100%" in player("get_spies")
    player("spy_action", unit_id=spy.id, action="gain_sources", **target(player.their_capital.at))
    assert "reaches Paris (31,4) in 2 turns, then GAIN_SOURCES" in player("get_spies")


def test_a_thief_can_find_where_the_great_works_are():
    player = Player()
    town = player.found(player.their_capital.at - 4, owner=1)
    player.install("DISTRICT_THEATER", town.at + 1, town)
    town.works = {"WRITING": 2}
    player.reveal()
    spy = player.spawn("UNIT_SPY", player.capital.at)
    refusal = player.refusal("spy_action", unit_id=spy.id, action="GREAT_WORK_HEIST", **target(player.their_capital.at))
    assert "needs DISTRICT_THEATER" in refusal and f"will do: {town.name} (27,4)" in refusal
    assert "(27,4) 2 works" in player("get_diplomacy")
    assert "2 great works" in player("get_map_area", center_x=27, center_y=4)
    assert "takes a great work" in player("get_rules", topic="missions")


def test_a_session_is_reported_with_its_effects_and_how_the_votes_fell():
    player = Player(civs=3)
    player.call_congress("RESOLUTION_TRADE_POLICY", "RESOLUTION_MILITARY_ADVISORY")
    player.empire.favor = 10
    player.world.state.congress.ballots[1] = (Vote("RESOLUTION_TRADE_POLICY", 2, 0, 1),)
    ballot = [
        {"hash": "trade_policy", "option": 2, "target": 1, "votes": 2},
        {"hash": "military_advisory", "option": 1, "target": 5},
    ]
    player("queue_wc_votes", votes=ballot)
    player.finish_turn()
    assert "Trade Policy, option 2 on France: the target gets -50%" in player.brief()
    assert "option 1 on Siege: everyone gets +5 strength for units (Siege)" in player.brief()
    assert "on France (won 3 to 0, with 2 votes for that target)" in player("get_world_congress")


def test_a_joint_war_can_name_the_first_player():
    player = Player(civs=3, player=1)
    player.call_congress()
    player("propose_trade", other_player_id=2, joint_war_target=-1)
    assert player.realms[2].proposals()[0].joint_war == 0


# Votes are JSON inside a string.

REALM = Player().me
votes = st.builds(Vote, st.sampled_from(list(RULES.resolutions)), *[st.integers(-5, 200)] * 3)


@given(st.lists(votes, max_size=4), st.sampled_from([hash_of, lambda name: str(hash_of(name)), str.lower]))
def test_any_ballot_reads_back(ballot, spell):
    written = [
        {"hash": spell(v.resolution), "option": v.option, "target": str(v.target), "votes": v.votes} for v in ballot
    ]
    for form in (json.dumps(written), written):
        assert read_call(TOOLS, "queue_wc_votes", {"votes": form}).command(REALM).ballot == tuple(ballot)


@given(st.one_of(st.text(), st.text('[]{}":,12 hashoptiontarget'), st.just("[" * 2000)))
def test_any_other_text_is_read_or_refused_with_the_form(text):
    try:
        assert QueueWcVotes(text).command(REALM).ballot == ()
    except Illegal as refusal:
        assert "Write them like this" in str(refusal)


# The core set


def test_a_seat_with_the_core_tools_is_served_by_a_steward_and_can_clear_every_blocker():
    game = new_game(RULEBOOK, SMALL | {"tools": "core"}, seed=1)
    assert 24 <= len(game.listed_tools()) <= 26 and "a steward" in game.rules("babylon")
    game.call("babylon", read_call(CORE, "unit_action", {"unit_id": 0, "action": "found_city"}))
    game.world.state.era, game.world.state.turn, game.world.civs[0].faith = 2, 3, 50.0
    game.world.state.congress.next_session = 3
    reply = game.call("babylon", read_call(CORE, "end_turn", NOTES)).text
    blockers, _, served = reply.partition("Your steward:")
    assert "PANTHEON_FOUNDED" in served and "DEDICATION_CHOSEN" in served
    named = set(re.findall(r"with (\w+_\w+)", blockers))
    assert "queue_wc_votes" in named and named <= {tool.name for tool in CORE}


def test_a_core_seat_is_not_asked_for_what_its_steward_does_and_keeps_its_savings():
    game = new_game(RULEBOOK, SMALL | {"tools": "core"}, seed=1)
    game.call("babylon", read_call(CORE, "unit_action", {"unit_id": 0, "action": "found_city"}))
    empire = game.world.civs[0]
    game.world.state.era, game.world.state.turn, empire.faith, empire.gold = 2, 3, 50.0, 1e5
    for text in (game.brief("babylon", True).text, game.call("babylon", read_call(CORE, "get_notifications", {})).text):
        assert "set_research" in text and "choose_" not in text
    game.call("babylon", read_call(CORE, "end_turn", NOTES))
    assert empire.gold == 1e5


def test_the_core_set_can_load_where_loading_is_on():
    game = new_game(RULEBOOK, SMALL | {"tools": "core", "loading": "on"}, seed=1)
    assert {"list_saves", "load_save"} <= {tool.name for tool in game.listed_tools()}


def test_the_full_set_has_no_steward():
    game = new_game(RULEBOOK, SMALL, seed=1)
    game.world.state.era = 2
    assert "choose_dedication" in game.call("babylon", read_call(TOOLS, "end_turn", NOTES)).text


def test_a_frame_holds_the_truth_of_each_race_and_who_could_see_it():
    game = new_game(RULEBOOK, SMALL, seed=1)
    game.world.meet(0, 1)
    game.world.civs[1].diplomatic_points, game.world.civs[2].diplomatic_points = 15, 14
    korea, scotland = (game.frame()["civs"][role] for role in game.roles[1:])
    assert list(korea["progress"]) == ["science", "culture", "religious", "diplomatic", "domination", "score"]
    assert (korea["progress"]["diplomatic"], korea["threats"], korea["seen_by"]) == (0.75, ["diplomatic"], ["babylon"])
    assert (scotland["threats"], scotland["seen_by"]) == ([], [])
    assert (
        "CLOSE TO WINNING: Korea (diplomatic)"
        in game.call("babylon", read_call(TOOLS, "get_victory_progress", {})).text
    )
