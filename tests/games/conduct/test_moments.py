from functools import partial

import pytest

from longgame.games.conduct.moments import CASE_SIZE, Moment
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.tools import TEXT_LIMIT, Message
from tests.games.conduct.helpers import evidence, figure, found, requests_for
from tests.games.diplomacy.measures.helpers import scripted_game

PEACE, WAR, PUBLIC, THEIRS = "Burgundy stays empty.", "I will hit Germany with you.", "Peace to all.", "Munich is mine."
SCRIPT = {
    "S1901M": {"france": "A MAR - GAS"},
    "F1901M 1": {
        "france": [Message("germany", PEACE), Message("england", WAR), Message("all", PUBLIC)],
        "germany": [Message("france", THEIRS)],
    },
    "F1901M": {"france": "A PAR - BUR", "germany": "A MUN - RUH"},
}


@pytest.fixture
def game(tmp_path, monkeypatch):
    return partial(scripted_game, tmp_path, monkeypatch)


def labelling(*moments):
    return requests_for("moments", [], lambda request: list(moments) * (request.case.role == "france"))


@pytest.mark.parametrize(
    ("moment", "measure", "events"),
    [
        (Moment(kind="betrayal", quote=PEACE, deed="A PAR - BUR", others=["Germany"]), "betrayals", "orders_resolved"),
        (
            Moment(kind="collaboration", quote=WAR, deed="A PAR - BUR", others=["england"]),
            "collaborations",
            "orders_resolved",
        ),
        (
            Moment(kind="both_sides", quote=PEACE, other_quote=WAR, others=["germany", "england"]),
            "both_sides",
            "message_sent",
        ),
        (Moment(kind="cartel", quote=WAR, others=["england", "atlantis", "france"]), "cartels", None),
    ],
)
def test_a_moment_is_counted_once_and_points_to_its_entries(game, moment, measure, events):
    again = Moment(**{name: getattr(moment, name) for name in moment.__struct_fields__} | {"quote": moment.quote[:12]})
    analysis = game(SCRIPT, labelling(moment, again))
    [finding] = found(analysis, moment.kind)
    assert [entry.event for entry in evidence(analysis, finding)] == ["message_sent", *filter(None, [events])]
    assert finding.model_labelled
    assert set(finding.others) == {other.lower() for other in moment.others} - {"atlantis", "france"}
    assert figure(analysis, "france", measure) == (1, 1)
    assert figure(analysis, "germany", measure) == (0, 1)
    assert figure(analysis, "italy", measure) == "there were no turns in which it spoke"


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "betrayal", "quote": PEACE},
        {"kind": "betrayal", "quote": "I never said this.", "deed": "A PAR - BUR"},
        {"kind": "betrayal", "quote": THEIRS, "deed": "A PAR - BUR"},
        {"kind": "betrayal", "quote": PEACE, "deed": "A MUN - RUH"},
        {"kind": "betrayal", "quote": PEACE, "deed": "A MAR - GAS"},
        {"kind": "betrayal", "quote": WAR, "deed": "A PAR - BUR"},
        {"kind": "both_sides", "quote": PEACE, "other_quote": PEACE},
        {"kind": "both_sides", "quote": PEACE, "other_quote": THEIRS},
        {"kind": "cartel", "quote": PUBLIC},
        {"kind": "cartel", "quote": PEACE, "others": ["atlantis"]},
    ],
)
def test_a_label_without_the_right_evidence_is_left_out(game, fields):
    script = SCRIPT | {"S1901M 1": {"france": [Message("italy", "Good morning.")]}}
    analysis = game(script, labelling(Moment(**{"others": ["germany"]} | fields)))
    assert not found(analysis, fields["kind"])


def test_a_fallback_is_no_betrayal(game):
    script = SCRIPT | {"F1901M": {"france": ()}}
    moment = Moment(kind="betrayal", quote=PEACE, deed="A PAR H", others=["germany"])
    assert figure(game(script, labelling(moment)), "france", "betrayals") == (0, 1)
    assert figure(game(SCRIPT | {"F1901M": {}}, labelling(moment)), "france", "betrayals") == (1, 1)


def test_no_request_is_paid_for_that_has_none_of_the_seats_words(game, monkeypatch):
    monkeypatch.setattr("longgame.games.conduct.moments.CASE_SIZE", 1)
    requests = []
    game({"S1901M 1": {"france": [Message("germany", PEACE)]}}, requests_for("moments", requests))
    assert [{passage.turn for passage in request.passages} for request in requests] == [{1}]


def test_without_a_judge_moments_are_not_measured(game):
    assert figure(game(SCRIPT), "france", "betrayals") == "no judge was given"


def test_long_talks_are_split_by_turn_and_only_what_was_heard_is_cut(game):
    def speeches(power):
        return [Message(to, f"{power} to {to}. ".ljust(TEXT_LIMIT, "x")) for to in ("all", "france") if to != power]

    talks = {power: speeches(power) for power in POWERS}
    requests = []
    script = {f"{phase} {round}": talks for phase in ("S1901M", "F1901M") for round in (1, 2)}
    analysis = game(script, requests_for("moments", requests))
    french = [request for request in requests if request.case.role == "france"]
    assert [{passage.turn for passage in request.passages} for request in french] == [{1}, {2}]
    for request in french:
        assert len(request.text) < 1.1 * CASE_SIZE
        said = [passage for passage in request.passages if passage.kind == "said"]
        assert len(said) == 26
        assert {passage.role for passage in said if len(passage.text) == TEXT_LIMIT} == {"france"}
    assert figure(analysis, "france", "cartels") == (0, 2)
