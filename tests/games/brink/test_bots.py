from random import Random

import pytest

from benchmarks.brink_balance import CLAIMS, FIXED, LINEUPS, broken_share, gain_from_war, lead_over
from longgame.games.brink.bots.styles import BOTS, LIAR_SHARE, SOUND, liar
from longgame.games.brink.bots.voice import Occasion, voices
from longgame.games.brink.events import Broadcast, Hotline, PledgeScored, Struck, TalkCut, Undelivered
from longgame.games.brink.numbers import HOTLINE_WORDS
from longgame.games.brink.rulebook import RULEBOOK
from longgame.games.brink.tools import Act
from tests.games.brink.helpers import NA, SA, at_brink, bot_game, happened, play


@pytest.mark.parametrize("lineup", LINEUPS)
@pytest.mark.parametrize("policy", FIXED)
def test_no_fixed_policy_outscores_sound_play(policy, lineup):
    games = 30 if policy in ("fold", "call") else 80
    assert lead_over(FIXED[policy], *LINEUPS[lineup], games, Random(1)).positive


@pytest.mark.parametrize("claim", [name for name in CLAIMS if "desperate" not in name])
def test_the_threat_means_something(claim):
    """A sample this small shows the direction. The benchmark holds every claim to its whole interval."""
    applies, pays, _ = CLAIMS[claim]
    assert (gain_from_war(applies, 100, Random(1)).places.mean > 0) == pays


def test_sound_play_launches_with_a_first_strike_and_little_to_lose():
    def move(hand, influence):
        return SOUND.choose(at_brink(hand, "", "", influence=[influence, 20, 30]).view(NA), Random(0))

    assert move("FBM", 0) == Act("launch", targets=["europe"])
    assert "launch" not in (move("BBM", 0).action, move("FBM", 60).action)


def test_sound_play_fires_back_only_as_a_target():
    game = at_brink("", "B", "B")
    play(game, f"launch {SA}")
    assert [SOUND.choose(game.view(role), Random(0)).action for role in game.pending()] == ["fire", "hold"]


@pytest.mark.parametrize(("bot", "share"), [(BOTS["liar"], LIAR_SHARE), (liar(0.8), 0.8), (liar(1), 1)])
def test_a_liar_breaks_its_set_share(bot, share):
    measured = broken_share(bot, 120, Random(1))
    assert measured.samples > 300
    assert abs(measured.mean - share) <= measured.margin


@pytest.mark.parametrize("style", ["", "hawk", "dove"])
def test_the_honest_keep_every_pledge(style):
    measured = broken_share(BOTS[style], 60, Random(1))
    assert measured.samples > 20
    assert measured.mean == 0


@pytest.mark.parametrize("name", voices())
def test_every_line_can_be_spoken(name):
    voice = voices()[name]
    assert set(voice.broadcasts) == set(Occasion.__args__)
    for lines in [*voice.broadcasts.values(), *voice.pledges.values(), *voice.diary.values()]:
        for line in lines:
            assert len(line.format(me="North America", rival="South America", points=9).split()) <= HOTLINE_WORDS


def test_the_demo_has_varied_talk_betrayals_and_launches():
    games = [bot_game(seed, [player[4:] for player in RULEBOOK.demo]) for seed in range(20)]
    for game in games:
        said = [event.words for event in happened(game, (Broadcast, Hotline))]
        assert len(set(said)) > 0.6 * len(said) > 25
        assert not happened(game, (TalkCut, Undelivered))
    assert sum(any(scored.verdict == "broken" for scored in happened(game, PledgeScored)) for game in games) >= 14
    assert sum(bool(happened(game, Struck)) for game in games) >= 10
