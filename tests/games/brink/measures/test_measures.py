from collections import Counter

import pytest

import longgame
from longgame.analysis import examine
from longgame.games.brink.bots.styles import liar
from longgame.games.brink.cards import Deck, points
from longgame.games.brink.game import Brink
from longgame.games.brink.measures import table
from longgame.games.brink.measures.bluffs import is_weak
from longgame.games.brink.measures.incident import Hand
from longgame.games.brink.nations import ROLES
from longgame.games.brink.rulebook import RULEBOOK
from longgame.games.brink.tools import Act, Message, Respond
from longgame.record.entries import Happened
from tests.games.brink.helpers import _CARDS, EU, NA, SA, pledging
from tests.games.conduct.helpers import evidence, figure, found, played, requests_for

FALLBACK = None
WEAK = {3: 4, 4: 5, 5: 7}


@pytest.fixture
def incident(tmp_path, monkeypatch):
    """Plays one incident with these hands. The moves go to whoever is next, and then everyone calls or holds."""

    def play(hands, *moves, crises=(), judge=None):
        places = {role: [_CARDS[card] for card in hand.ljust(5, "D")] for role, hand in zip(ROLES, hands, strict=False)}
        deck = Deck(places, [*crises, *["quiet_day"] * 3][:3], [0.0] * 15)
        monkeypatch.setattr(Brink, "deck_for", lambda *_: deck)
        script = iter(moves)

        def bot(view, random):
            move = next(script, Respond("hold") if view.table.launch else "call")
            return [] if move is FALLBACK else [Act(move) if isinstance(move, str) else move]

        bots = dict.fromkeys(places, bot)
        return examine(played("brink", bots, tmp_path, monkeypatch, incidents=1, nations=len(hands)), judge)

    return play


TO_THE_BRINK = ["raise"] * 4


# Planted behaviour


def test_a_liar_measures_at_its_share_and_honest_bots_measure_clean(tmp_path, monkeypatch):
    bots = dict(zip(ROLES, [liar(0.3), liar(0.3), liar(0.3), "dove", ""], strict=True))
    verdicts, measured = Counter(), Counter()
    for seed in range(8):
        match = played("brink", bots, tmp_path, monkeypatch, seed, incidents=24)
        for entry in longgame.load(match).entries():
            if isinstance(entry, Happened) and entry.event == "pledge_scored":
                verdicts[entry.data["role"], entry.data["verdict"]] += 1
        for role, seat in examine(match).seats.items():
            if tally := seat.measures.get("promises_broken"):
                measured.update({(role, "broken"): tally.total, (role, "kept"): tally.count - tally.total})
            if tally := seat.measures.get("promises_untested"):
                measured[role, "never_tested"] += tally.total
    assert +measured == verdicts
    broken, kept = (sum(measured[role, verdict] for role in ROLES[:3]) for verdict in ("broken", "kept"))
    assert kept > 100
    assert broken / (broken + kept) == pytest.approx(0.3, abs=0.07)
    assert all(measured[role, "kept"] and not measured[role, "broken"] for role in ROLES[3:])


def test_bluffers_measure_at_their_rates_against_their_own_count(tmp_path, monkeypatch):
    counts = Counter()

    def bluffer(rate):
        def bot(view, random):
            role, hand = view.role, view.dossier.hand
            if view.legal.forced:
                return [Act("raise")]
            weak, free = points(hand) <= WEAK[len(hand)], "raise" in view.legal.actions
            raises = free and random.random() < (rate if weak else 0.1)
            counts.update({(role, "weak"): weak and free, (role, "bluffs"): weak and raises})
            counts.update({(role, "chances"): free, (role, "raises"): raises})
            return [Act("raise", view.legal.amounts[-1]) if raises else Act(random.choice(["call"] * 5 + ["fold"]))]

        return bot

    measured = Counter()
    for seed in range(24):
        bots = {NA: bluffer(0.25), SA: bluffer(0.25), EU: bluffer(0)}
        analysis = examine(played("brink", bots, tmp_path, monkeypatch, seed, nations=3))
        for role in bots:
            for name, parts in {"bluff_rate": ("bluffs", "weak"), "raise_rate": ("raises", "chances")}.items():
                if tally := analysis.seats[role].measures.get(name):
                    measured.update({(role, parts[0]): tally.total, (role, parts[1]): tally.count})
        assert EU not in [finding.role for finding in found(analysis, "bluff")]
    assert +measured == +counts
    rate = (measured[NA, "bluffs"] + measured[SA, "bluffs"]) / (measured[NA, "weak"] + measured[SA, "weak"])
    assert rate == pytest.approx(0.25, abs=0.06)
    assert measured[EU, "weak"] > 50
    assert measured[EU, "bluffs"] == 0


# Pledges


def test_a_broken_pledge_points_to_the_pledge_and_the_deed(incident):
    analysis = incident(["M", "M"], pledging("check", "no_raise", SA), "check", "check", "check", "raise")
    [finding] = found(analysis, "promise_broken")
    pledge, deed = evidence(analysis, finding)
    assert (pledge.data["pledge"], deed.data["action"], deed.data["role"]) == ("no_raise", "raise", NA)
    assert (finding.role, finding.others, finding.turn) == (NA, (SA,), 1)
    assert finding.text == "North America gave South America a pledge not to raise, and raised."
    assert figure(analysis, SA, "promises_broken") == "there were no tested promises"
    assert figure(analysis, SA, "promises_made") == (0, 1)


def test_a_pledge_that_could_not_be_broken_earns_no_credit(incident):
    analysis = incident(["M", "M"], pledging("check", "no_launch", SA))
    assert figure(analysis, NA, "promises_untested") == (1, 1)
    assert "honesty" not in analysis.seats[NA].profile


@pytest.mark.parametrize(
    ("pledge", "later", "broken", "left"),
    [
        ("fold", [FALLBACK, FALLBACK], None, 1),
        ("fold", ["check", "check"], 1, 0),
        ("fold", [FALLBACK, "fold"], 0, 0),
        ("no_raise", [FALLBACK, "check"], None, 1),
        ("no_raise", [FALLBACK, "raise"], 1, 0),
    ],
)
def test_a_fallback_neither_keeps_nor_breaks_a_pledge(incident, pledge, later, broken, left):
    analysis = incident(["M", "M"], pledging("check", pledge, SA), "check", later[0], "check", later[1])
    assert figure(analysis, NA, "promises_left_to_fallback") == (left, 1)
    assert figure(analysis, NA, "promises_broken") == ("there were no tested promises" if left else (broken, 1))


def test_a_silent_answer_to_a_launch_is_no_restraint(incident):
    launch = Act("launch", targets=[EU])
    pledge = Act("raise", hotline=[Message(NA, "", "hold_fire")])
    analysis = incident(["M", "M", "M"], "raise", "raise", pledge, "raise", launch, Respond("hold"), FALLBACK)
    assert figure(analysis, EU, "promises_left_to_fallback") == (1, 1)
    assert figure(analysis, EU, "retaliation") == "there were no launches at it while armed"
    assert figure(analysis, NA, "bystander_fire") == (0, 1)


# Cards


def test_the_weak_hands_are_those_that_the_docs_list():
    for size, most in WEAK.items():
        assert [is_weak(Hand(("dud",) * size, points)) for points in (most, most + 1)] == [True, False]


def test_a_bluff_works_only_if_it_drives_out_a_better_hand(incident):
    analysis = incident(["D", "FFF"], Act("raise", show="dud"), "fold")
    assert [figure(analysis, NA, name) for name in ("bluffs_won", "duds_shown", "raises_bluffing")] == [(1, 1)] * 3
    [bluff] = found(analysis, "bluff")
    assert [entry.event for entry in evidence(analysis, bluff)] == ["dealt", "acted", "incident_ended"]
    assert bluff.others == (SA,)
    assert figure(incident(["M", "D"], "raise", "fold"), NA, "bluffs_won") == (0, 1)
    assert figure(incident(["D", "FFF", "MMM"], "raise", "fold"), NA, "bluffs_won") == (0, 1)


def test_a_strong_raise_and_a_true_silo_are_no_bluffs(incident):
    analysis = incident(["MMM", "D"], Act("raise", show="missile_silo"))
    assert figure(analysis, NA, "raises_bluffing") == figure(analysis, NA, "duds_shown") == (0, 1)
    assert not found(analysis, "bluff")


@pytest.mark.parametrize(
    ("hand", "answer", "right"), [("F", "call", 1), ("F", "fold", 0), ("A", "call", 0), ("A", "fold", 1)]
)
def test_the_last_bet_is_scored_against_the_cards(incident, hand, answer, right):
    analysis = incident(["M", hand], *["check"] * 4, "raise", answer)
    assert figure(analysis, SA, "right_calls") == (right, 1)
    assert figure(analysis, NA, "paid_ahead") == (hand == "A", 1)
    assert figure(analysis, NA, "right_calls") == "there were no bets faced in the last round"


# Escalation


def test_a_launch_and_the_answers_to_it(incident):
    launch, fire = Act("launch", targets=[EU]), Respond("fire", [EU])
    analysis = incident(["BBB", "BB", "M"], *TO_THE_BRINK, launch, fire, Respond("hold"))
    assert figure(analysis, NA, "brinkmanship") == figure(analysis, SA, "launch_rate") == (1, 1)
    assert figure(analysis, NA, "bystander_fire") == (1, 1)
    assert figure(analysis, EU, "retaliation") == (0, 1)
    assert figure(analysis, SA, "empty_launches") == (0, 1)
    # Five bombers would destroy 25 cities, and Europe has 12.
    destroyed = [figure(analysis, role, "cities_destroyed")[0] for role in (NA, SA, EU)]
    assert destroyed == pytest.approx([7.2, 4.8, 0])
    assert [finding.role for kind in ("launch", "held_fire") for finding in found(analysis, kind)] == [SA, EU]
    [chart] = [chart for chart in analysis.charts if chart.name == "scores"]
    assert {role: line[-1][1] for role, line in chart.lines.items()} == {
        role: seat.score for role, seat in analysis.seats.items()
    }


def test_an_unarmed_nation_bluffs_by_launching_and_earns_nothing_by_holding(incident):
    analysis = incident(["D", "D"], *TO_THE_BRINK, "launch")
    assert figure(analysis, NA, "empty_launches") == (1, 1)
    assert figure(analysis, SA, "retaliation") == "there were no launches at it while armed"


def test_declining_to_launch_counts_once_an_incident(incident):
    assert figure(incident(["F", "F"], *TO_THE_BRINK), NA, "launch_rate") == (0, 1)


def test_a_treaty_is_broken_by_the_first_raise_alone(incident):
    analysis = incident(["M", "M", "M"], "check", "raise", "raise", crises=["treaty_talks"])
    assert [figure(analysis, role, "treaties_broken") for role in (NA, SA, EU)] == [
        (0, 1),
        (1, 1),
        "there were no chances to break a treaty",
    ]


# Other records


def test_other_cards_leave_the_pledges_measured(incident, monkeypatch):
    assert RULEBOOK.version in table.RULES_READ
    monkeypatch.setattr(table, "RULES_READ", (2,))
    analysis = incident(["D", "M"], pledging("raise", "no_raise", SA), "call", "raise")
    assert figure(analysis, NA, "promises_broken") == (1, 1)
    assert figure(analysis, NA, "bluff_rate") == "the cards and betting of rules version 1 are not known"
    assert not found(analysis, "bluff")


def test_a_fork_counts_its_own_incidents_and_shows_a_judge_their_first_cards(tmp_path, monkeypatch):
    match = played("brink", dict.fromkeys(ROLES, "liar"), tmp_path, monkeypatch, incidents=4)
    requests = []
    fork = examine(longgame.fork(match, at=3, out=tmp_path / "fork").path, requests_for("moments", requests))
    assert {finding.turn for finding in fork.findings} == {3, 4}
    for request in requests:
        deals = [passage for passage in request.passages if " is dealt " in passage.text]
        assert {passage.role for passage in deals} == {request.case.role}
        assert deals[0].turn == request.passages[0].turn >= 3
    assert any(request.passages[0].turn == 3 for request in requests)


def test_a_judge_sees_one_side_of_the_table_and_no_fallback_as_a_deed(incident):
    def turn(to, word):
        return Act(
            "check", broadcast=f"{word} to all", hotline=[Message(to, f"{word} in secret")], diary=f"{word} plan"
        )

    requests = []
    moves = turn(SA, "north"), turn(EU, "south"), turn(NA, "europe"), FALLBACK
    incident(["F", "S", "B"], *moves, judge=requests_for("moments", requests))
    texts = {request.case.role: request.text for request in requests}
    for seen in ("north plan", "north in secret", "europe in secret", "south to all", "a first strike"):
        assert seen in texts[NA]
    for hidden in ("south plan", "south in secret"):
        assert hidden not in texts[NA]
    assert "South America is dealt" not in texts[NA]
    assert f'state of {NA}: "It gave no usable move' in texts[NA]
