from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longgame.core.errors import Illegal, Unreadable
from longgame.core.schema import read_struct
from longgame.core.tools import read_call
from longgame.games.brink.cards import Card
from longgame.games.brink.events import Aided, Awarded, Eliminated, Struck, TreatyHeld
from longgame.games.brink.game import Brink
from longgame.games.brink.nations import ROLES
from longgame.games.brink.rulebook import RULEBOOK
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.tools import Act, Action, Message, Promise, Respond
from longgame.testing import check_game, playthrough_digest
from tests.games.brink.helpers import NA, SA, at_brink, bot_game, each, heard_by, play, restored

GOLDEN = {1: "4b051b5fb5fac8532acda93e9593740a592eba35d54ad42f214000fd47efc46a"}

games = st.builds(
    Brink,
    st.builds(BrinkSettings, incidents=st.integers(1, 6), nations=st.integers(2, 5), doctrines=st.booleans()),
    st.integers(0, 2**53 - 1),
)
randoms = st.integers(0, 2**32).map(Random)


@pytest.mark.parametrize("choices", [{"doctrines": True}, {"nations": 2, "incidents": 6}])
def test_conformance(choices):
    check_game(RULEBOOK, choices, games=1, every=2)


def test_the_golden_playthrough():
    """If this changes, raise the rules version, unless only a bot did."""
    assert playthrough_digest(RULEBOOK, {"doctrines": True}, seed=1) == GOLDEN[RULEBOOK.version]


@pytest.mark.parametrize("choices", [{"nations": 1}, {"nations": 6}, {"incidents": 0}, {"incidents": 10_001}])
def test_settings_are_bounded(choices):
    with pytest.raises(Unreadable):
        read_struct(BrinkSettings, choices)


def wild_call(random):
    """Any well-formed call, legal or not."""
    targets = random.choices(ROLES, k=random.randrange(3))
    if random.random() < 0.2:
        return Respond(random.choice(["hold", "fire"]), targets)
    return Act(
        random.choice(get_args(Action)),
        random.choice([None, *range(7)]),
        targets,
        random.choice([None] * 7 + list(get_args(Card))),
        hotline=[Message(to, "Hello.", random.choice(get_args(Promise))) for to in random.sample(ROLES, 2)],
    )


def positions(game, random):
    """Each position of a random game, as the role that is about to decide."""
    while pending := game.pending():
        role = random.choice(pending)
        yield role
        while not attempt(game, role, wild_call(random)):
            pass


def attempt(game, role, call):
    """Whether the call was accepted."""
    with suppress(Illegal):
        return game.call(role, call).closes
    return False


@given(games, randoms)
def test_influence_changes_only_by_what_the_bank_pays_and_what_burns(game, random):
    expected = 20 * len(game.roles)

    def check():
        nonlocal expected
        for event in game.take_events():
            assert event.text()
            match event:
                case Aided():
                    expected += event.amount * len(event.roles)
                case TreatyHeld():
                    expected += sum(event.banked.values())
                case Awarded() | Struck():
                    expected -= event.burned
                case Eliminated(heir=None):
                    expected -= event.influence
        table = game.state.table
        assert sum(each(game, "influence")) + table.pot + table.fees == expected
        assert min(each(game, "influence") + each(game, "cities")) >= 0
        assert 1 <= table.defcon <= 5

    for _ in positions(game, random):
        check()
    check()
    assert game.ending


@settings(max_examples=25)
@given(games, randoms)
def test_a_call_is_refused_just_when_the_choices_rule_it_out_and_then_changes_nothing(game, random):
    for role in positions(game, random):
        brief, call, copy = game.brief(role, False), wild_call(random), restored(game)
        choices = brief.choices
        allowed = call.name == brief.tool and call.action in choices["action"]
        if allowed and call.action in ("launch", "fire"):
            allowed = set(call.targets) <= set(choices["targets"]) and bool(
                call.targets or len(choices["targets"]) == 1
            )
        if allowed and isinstance(call, Act):
            allowed = call.show in [None, *choices["show"]]
            allowed &= call.action != "raise" or call.amount in [None, *choices["amount"]]
        assert attempt(copy, role, call) == allowed
        if not allowed:
            assert (copy.digest(), copy.take_events()) == (game.digest(), [])


@settings(max_examples=25)
@given(games, randoms)
def test_a_game_restored_from_json_at_every_move_goes_the_same_way(game, random):
    for role in positions(game, random):
        copy, call = restored(game), random.choice(list(game.options(role)))
        assert (copy.brief(role, True), copy.view(role)) == (game.brief(role, True), game.view(role))
        twin = Brink(game.settings, game.seed, game.snapshot())
        assert (copy.call(role, call), copy.digest()) == (twin.call(role, call), twin.digest())
        assert [event.text() for event in copy.take_events()] == [event.text() for event in twin.take_events()]


@settings(max_examples=25)
@given(games, randoms)
def test_redrawing_all_that_is_hidden_changes_nothing_that_a_nation_sees(game, random):
    for role in positions(game, random):
        twin = restored(game, game.disguised(role, random), game.seed + 1)
        assert twin.digest() != game.digest()
        assert twin.view(role) == game.view(role)
        assert [twin.brief(role, full) for full in (True, False)] == [game.brief(role, full) for full in (True, False)]


def test_a_disguise_redraws_every_kind_of_secret():
    game, random = Brink(BrinkSettings(), seed=5), Random(0)
    game.state.table.defcon = 1
    play(game, Act("check", hotline=[Message("asia", "Psst.", "fold")], diary="Ha."), f"launch {NA}", "hold")
    role = "europe"
    twins = [restored(game, game.disguised(role, random)).state for _ in range(20)]
    secrets = {
        "hand": lambda state: state.dossiers[NA].hand,
        "undealt": lambda state: state.deck.places[role][3:],
        "crises": lambda state: state.deck.crises[1:],
        "rolls": lambda state: state.deck.rolls,
        "pledges": lambda state: state.pledges,
        "diary": lambda state: state.dossiers[NA].diary,
        "response": lambda state: state.dossiers[NA].response,
        "credit": lambda state: state.dossiers[NA].credit_with,
        "traffic": lambda state: len(state.log),
    }
    assert [name for name, secret in secrets.items() if len({repr(secret(twin)) for twin in twins}) == 1] == []
    assert "Psst." not in repr(twins)


def test_private_words_and_the_seed_reach_no_one_else():
    game, random = Brink(BrinkSettings(incidents=4), seed=987654321), Random(1)
    seen = dict.fromkeys(ROLES, "")
    while pending := game.pending():
        role = pending[0]
        seen[role] += repr((game.rules(role), game.brief(role, True), game.brief(role, False), game.view(role)))
        call = random.choice(list(game.options(role)))
        if isinstance(call, Act):
            call.diary, call.hotline = f"<{role}>", [Message(to, f"<{role} {to}>") for to in ROLES if to != role]
        seen[role] += game.call(role, call).text + game.table()
    for role in ROLES:
        known = seen[role] + repr(heard_by(game, role))
        others = [other for other in ROLES if other != role]
        assert f"<{role}>" in known
        assert any(f"<{other} {role}>" in known for other in others)
        hidden = ["987654321", *(f"<{a}>" for a in others), *(f"<{a} {b}>" for a in others for b in others)]
        assert [marker for marker in hidden if marker in known] == []


def test_calls_are_read_as_people_write_them():
    game = at_brink("B", "", "")
    play(game, read_call(game.tools(), "act", {"action": "LAUNCH", "targets": "South America, europe", "amount": None}))
    assert game.state.table.launch.targets == (SA, "europe")


def test_the_state_does_not_grow_with_the_tournament():
    short, long = (bot_game(1, ["dove"] * 5, incidents=incidents) for incidents in (40, 400))
    assert long.turn == 400
    assert len(repr(long.snapshot())) < 1.5 * len(repr(short.snapshot()))


def test_a_frame_and_a_snapshot_share_nothing_with_the_game():
    game = Brink(BrinkSettings(), seed=2)
    frame, snapshot = game.frame(), game.snapshot()
    before = repr((frame, snapshot))
    play(game, "raise", "call", "call", "call", "fold")
    assert repr((frame, snapshot)) == before
    assert len(frame["nations"][NA]["hand"]) == 3
