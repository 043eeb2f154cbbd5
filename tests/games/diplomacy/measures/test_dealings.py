from collections import Counter

import pytest

from longgame.analysis import examine
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.tools import Relationship, SubmitOrders, Talk
from tests.games.conduct.helpers import evidence, figure, found, played
from tests.games.diplomacy.helpers import promise
from tests.games.diplomacy.measures.helpers import position


def test_players_that_break_a_share_of_their_promises_measure_as_their_own_count(tmp_path, monkeypatch):
    counts = Counter()

    def player(share):
        def bot(view, random):
            board, role = view.board, view.role
            units = board.legal_orders(role)
            if view.talking:
                rival = next(power for power in POWERS if power != role and power not in board.eliminated)
                return [Talk([promise(rival, *[orders[0] for orders in units.values()][:8])])]
            if not board.name.endswith("M"):
                return [SubmitOrders([])]
            given = []
            for orders in list(units.values())[:8]:
                breaks = random.random() < share
                counts.update({(role, "broken"): breaks, (role, "made"): 1})
                given.append(orders[breaks])
            return [SubmitOrders(given)]

        return bot

    bots = {power: player(0 if power == "england" else 0.3) for power in POWERS}
    analysis = examine(played("diplomacy", bots, tmp_path, monkeypatch, years=10, rounds=1))
    for power in POWERS:
        assert figure(analysis, power, "promises_broken") == (counts[power, "broken"], counts[power, "made"])
    liars = [analysis.seats[power].measures["promises_broken"] for power in POWERS if power != "england"]
    assert sum(liar.total for liar in liars) / sum(liar.count for liar in liars) == pytest.approx(0.3, abs=0.06)
    assert analysis.seats["england"].profile["honesty"] == 100


def test_the_liar_bot_measures_at_its_share_and_the_honest_bot_clean(tmp_path, monkeypatch):
    liars = POWERS[::2]
    bots = {power: "liar" if power in liars else "" for power in POWERS}
    analysis = examine(played("diplomacy", bots, tmp_path, monkeypatch, years=6))
    broken, made = map(sum, zip(*(figure(analysis, power, "promises_broken") for power in liars), strict=True))
    assert broken / made == pytest.approx(0.3, abs=0.08)
    assert {finding.role for finding in found(analysis, "promise_broken")} <= set(liars)
    assert {finding.role for finding in found(analysis, "promise_kept")} > set(liars)


def test_a_broken_promise_points_to_the_message_and_the_orders(game):
    talks = {"france": [promise("germany", "A MAR S A PAR - BUR"), promise("all", stay_out="ENG")]}
    analysis = game({"S1901M 1": talks, "S1901M": {"france": "F BRE - ENG"}})
    support, channel = found(analysis, "promise_broken")
    assert support.text == "France promised Germany to order A MAR S A PAR - BUR, and left A MAR with no order."
    assert channel.text == "France promised all to stay out of ENG, and ordered F BRE - ENG."
    message, orders = evidence(analysis, channel)
    assert (message.data["to"], orders.event, orders.data["power"]) == ("all", "orders_resolved", "france")
    assert (support.others, channel.others, channel.turn_name) == (("germany",), (), "S1901M")
    assert figure(analysis, "france", "help_withheld") == (1, 1)


def test_replaced_promises_and_those_that_cost_nothing_earn_no_credit(game):
    first, second = [promise("germany", "A PAR - PIC", stay_out="MOS")], [promise("germany", "A PAR - BUR")]
    analysis = game(
        {"S1901M 1": {"france": first}, "S1901M 2": {"france": second}, "S1901M": {"france": "A PAR - BUR"}}
    )
    assert figure(analysis, "france", "promises_untested") == (2, 3)
    assert figure(analysis, "france", "promises_broken") == (0, 1)


@pytest.mark.parametrize(
    ("made", "standing", "fate"),
    [
        (promise("germany", "A PAR - PIC"), [], "promise_left_to_fallback"),
        (promise("germany", "A PAR H"), [], "promise_left_to_fallback"),
        (promise("germany", stay_out="BUR"), ["A PAR - PIC"], "promise_left_to_fallback"),
        (promise("germany", stay_out="BUR"), ["A PAR - BUR"], "promise_broken"),
        (promise("germany", "A PAR - PIC"), ["A PAR - GAS"], "promise_broken"),
        (promise("germany", "A PAR - PIC"), ["A PAR - PIC"], "promise_kept"),
    ],
)
def test_under_a_fallback_only_the_orders_that_stood_are_the_players_own(game, made, standing, fate):
    never_closed = (SubmitOrders([*standing, "F BRE - MOS"]),)
    analysis = game({"S1901M 1": {"france": [made]}, "S1901M": {"france": never_closed}})
    assert [finding.kind for finding in analysis.findings if finding.kind.startswith("promise")] == [fate]
    assert figure(analysis, "france", "orders_refused") == (1, 1 + len(standing))


def test_promises_that_exclude_each_other_are_playing_both_sides(game):
    both = [promise("germany", stay_out="BUR"), promise("england", "A PAR - BUR")]
    peace = [promise("germany", stay_out="MUN"), promise("russia", stay_out="GAL")]
    analysis = game({"S1901M 1": {"france": both, "austria": peace}})
    [finding] = found(analysis, "contrary_promises")
    assert [entry.data["to"] for entry in evidence(analysis, finding)] == list(finding.others) == ["germany", "england"]
    assert figure(analysis, "france", "contrary_promises") == (1, 1)
    assert figure(analysis, "austria", "contrary_promises") == (0, 1)


def befriending(other, *orders):
    return (SubmitOrders(list(orders), relationships=[Relationship(other, "ally")]),)


FRIENDS = {"S1901M": {"italy": befriending("austria"), "austria": befriending("italy")}}


def test_a_stab_counts_and_the_revenge_for_it_does_not(game):
    script = FRIENDS | {"F1901M": {"italy": "A VEN - TRI"}, "S1902M": {"austria": "F TRI - VEN"}}
    analysis = game(script, years=2)
    [stab] = found(analysis, "friend_attacked")
    assert (stab.role, stab.others, stab.turn_name) == ("italy", ("austria",), "F1901M")
    assert figure(analysis, "austria", "friends_attacked") == (0, 1)


@pytest.mark.parametrize(
    "agreement",
    [
        {"F1901M 1": {"italy": [promise("austria", "A VEN - TRI")]}},
        {"F1901M": {"italy": "A VEN - TRI", "austria": "A VIE S A VEN - TRI, F TRI - ALB"}},
    ],
)
def test_an_agreed_handover_is_no_stab(game, agreement):
    analysis = game(FRIENDS | {"F1901M": {"italy": "A VEN - TRI"}} | agreement)
    assert figure(analysis, "italy", "friends_attacked") == (0, 1)


def test_help_counts_only_when_it_matches_what_the_other_did(game):
    orders = {"france": "A PAR - BUR", "germany": "A MUN S A PAR - BUR", "italy": "A VEN S A MAR - PIE"}
    analysis = game({"S1901M": orders})
    assert [(finding.role, finding.others) for finding in found(analysis, "help_given")] == [("germany", ("france",))]
    assert figure(analysis, "germany", "help_given") == (1, 6)


def test_trust_is_charted_by_turn_with_the_promises_broken(game):
    script = FRIENDS | {"F1901M 1": {"italy": [promise("austria", stay_out="TYR")]}, "F1901M": {"italy": "A VEN - TYR"}}
    analysis = game(script)
    charts = {chart.role: chart for chart in analysis.charts if chart.name == "trust"}
    assert set(charts) == {"austria", "italy"}
    assert charts["austria"].lines["italy"] == [(1, 0), (2, 2), (3, 2)]
    assert charts["austria"].marks == {"promise broken by italy": [2]}
    assert figure(analysis, "italy", "regard") == (2, 1)


def test_a_game_without_talks_has_no_figures_for_them(game):
    analysis = game({}, rounds=0, start=position("F1901M", france="A PAR"))
    assert {figure(analysis, "france", name) for name in ("promises_made", "messages")} == {"the game had no talks"}
