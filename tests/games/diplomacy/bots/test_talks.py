import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longgame.games.diplomacy import bots
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.outlook import CENTER
from longgame.games.diplomacy.bots.relations import Relations
from longgame.games.diplomacy.bots.wording import phrases
from longgame.games.diplomacy.engine.geography import CENTERS
from longgame.games.diplomacy.tools import Promise
from tests.games.diplomacy.bots.helpers import Table, letter

# England and Germany can take Belgium from France only together.
BELGIUM = (
    {"england": ["F NTH"], "germany": ["A HOL"], "france": ["A BEL"]},
    {"england": ["LON"], "germany": ["HOL", "KIE", "BER", "MUN", "DEN"], "france": ["BEL"]},
)


def test_returns_a_demilitarised_zone_and_keeps_it():
    table = Table("germany")
    assert table.ask("italy", letter("germany", stay_out="TYR")).promises == [Promise(stay_out="TYR")]
    assert not any(order.endswith("- TYR") for order in table.orders().orders)


def test_supports_a_promised_attack():
    table = Table("germany", *BELGIUM)
    answer = table.ask("england", letter("germany", order="F NTH - BEL"))
    assert answer.promises == [Promise(order="A HOL S F NTH - BEL")]
    assert table.orders().orders == ["A HOL S F NTH - BEL"]


def test_takes_up_an_offer_of_support():
    table = Table("germany", *BELGIUM)
    answer = table.ask("england", letter("germany", order="F NTH S A HOL - BEL"))
    assert answer.promises == [Promise(order="A HOL - BEL")]


def test_does_not_help_anyone_into_its_own_centre():
    table = Table("germany", {"germany": ["A KIE"], "france": ["A BUR"]})
    answer = table.ask("france", letter("germany", order="A BUR - MUN"))
    assert not answer.promises
    assert "Munich" in answer.text


def test_refuses_what_would_cost_it_a_centre():
    table = Table("germany", {"germany": ["A RUH"], "england": ["F IRI"], "turkey": ["A ANK"]}, name="F1901M")
    table.talk(silent=True, england=letter("germany", "Order A RUH H."))
    assert not table.talk()["england"].promises


@pytest.mark.parametrize(
    ("text", "promise"),
    [
        ("Please order a hol s f nth - bel, and I will owe you.", Promise(order="A HOL S F NTH - BEL")),
        ("Shall we both keep out of the ruhr?", Promise(stay_out="RUH")),
    ],
)
def test_reads_a_request_in_plain_text(text, promise):
    assert Table("germany", *BELGIUM).ask("england", letter("germany", text)).promises == [promise]


def test_does_not_take_a_warning_for_a_request():
    answer = Table("germany", *BELGIUM).ask("england", letter("germany", "Don't order A HOL S F NTH - BEL."))
    assert Promise(order="A HOL S F NTH - BEL") not in answer.promises


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=8) | st.sampled_from(["A MUN - BUR", "A MUN S A PAR", "TYR", "{order}", "not", "."])))
def test_any_first_letter_gets_an_answer(words):
    assert Table("germany").ask("france", letter("germany", " ".join(["Hello", *words])[:1000]))


def test_a_kept_pact_makes_a_friend_and_a_broken_one_an_enemy():
    for orders, stance in ([], "friendly"), (["A VEN - TYR"], "enemy"):
        table = Table("germany")
        table.ask("italy", letter("germany", stay_out="TYR"))
        table.orders(italy=orders)
        assert Relations(table.view).stances["italy"] == stance


def test_a_promise_that_it_could_not_break_buys_a_power_nothing():
    table = Table("germany")
    assert table.ask("italy", letter("germany", stay_out="SIL")).promises
    table.orders()
    assert not Relations(table.view).is_friend("italy")


def test_calls_out_a_betrayal_and_trusts_less():
    table = Table("germany")
    trust = Relations(table.view).trust("italy")
    table.ask("italy", letter("germany", stay_out="TYR"))
    table.orders(italy=["A VEN - TYR"])
    assert Relations(table.view).trust("italy") < trust / 2
    said = table.talk(italy=letter("germany", stay_out="BOH"))
    assert "Tyrolia" in (said.get("italy") or said["all"]).text
    assert not table.talk()["italy"].promises


def test_fears_less_for_a_centre_that_it_was_promised():
    units = {"turkey": ["A BUL"], "russia": ["A ARM"]}
    table = Table("turkey", units, {"turkey": ["ANK", "BUL"], "russia": ["SEV", "SMY"]}, name="F1901M")

    def worth_of_holding():
        return Council(table.view, Random(0)).search().value({})

    unguarded = worth_of_holding()
    table.talk(silent=True, russia=letter("turkey", stay_out="ANK"))
    assert CENTER // 2 < worth_of_holding() - unguarded < CENTER


def test_turns_on_a_runaway_leader():
    units = {"germany": ["A MUN"], "france": ["A BUR"], "russia": ["A SIL"]}
    taken = {"germany": ["MUN"], "russia": ["WAR"]}
    french = [center for center in CENTERS if center not in ("MUN", "WAR")][:12]
    table = Table("germany", units, taken | {"france": french})
    table.orders(germany=["A MUN H"])
    relations = Relations(table.view)
    assert (relations.leader, relations.stances["france"]) == ("france", "enemy")
    assert not table.ask("france", letter("germany", stay_out="RUH")).promises


def test_every_phrase_is_used():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(bots.__file__).parent.glob("*.py"))
    named = {*re.findall(r'"(\w+)"', source), "propose_zone", "propose_spare", "renew_zone", "renew_spare"}
    assert set(phrases()) <= named
