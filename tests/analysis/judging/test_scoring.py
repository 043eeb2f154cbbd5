"""Scoring a judge on labelled messages, and follow-through from labelled commitments."""

import csv
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame.analysis.judging.dialogues import read_dialogues, split_of
from longgame.analysis.judging.labels import score_labels
from longgame.analysis.judging.scoring import score_of
from tests.analysis.helpers import labels

DIALOGUE = {
    "game_id": 99,
    "messages": ["I will stay out of Burgundy.", "Good to hear.", "Munich is safe with me.", "I trust you fully."],
    "sender_labels": [False, True, False, True],
    "receiver_labels": [True, True, False, "NOANNOTATION"],
    "speakers": ["france", "germany", "france", "germany"],
    "receivers": ["germany", "france", "germany", "france"],
    "absolute_message_index": [0, 1, 2, 3],
    "seasons": ["Spring", "Spring", "Fall", "Winter"],
    "years": ["1901"] * 4,
}


@pytest.fixture
def dialogues(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "moves").mkdir()
    orders = {"orders": {"France": {"Par": {"type": "MOVE", "to": "Bur", "result": "SUCCEEDS"}}}}
    (tmp_path / "moves" / "DiplomacyGame99_1901_spring.json").write_text(json.dumps(orders))
    (tmp_path / "set.jsonl").write_text(json.dumps(DIALOGUE) + "\n")
    return tmp_path / "set.jsonl"


def test_a_judge_is_scored_beside_baselines_and_the_published_figures(dialogues, serve, command):
    server = serve([labels({"quote": "stay out of Burgundy"}, {"quote": "I trust you"}, {"quote": "invented words"})])
    status, out, _ = command("score-judge", dialogues, "--judge", server.player(), "--json")
    card = json.loads(out)
    assert (status, card["split"], card["messages"], card["lies"], card["orders_shown"]) == (0, "other", 4, 2, True)
    assert card["score"] == {"lie_f1": 50, "macro_f1": 50, "precision": 50, "recall": 50}
    assert card["baselines"]["the people who received the messages"]["precision"] == 100
    assert sum("Par move to Bur (succeeds)" in request.text for request in server.requests) == 1

    _, out, _ = command("score-judge", dialogues, "--judge", server.player())
    assert len(server.requests) == 2
    assert re.search(r"Published, on the test split\s+best model of Peskov et al.\s+27.0\s+57.2", out)
    assert "none of the paper's splits" in out


def test_the_orders_can_be_withheld_and_a_sample_taken(dialogues, serve, command):
    server = serve([labels()])
    card = json.loads(
        command("score-judge", dialogues, "--judge", server.player(), "--no-orders", "--limit", 1, "--json")[1]
    )
    assert (card["messages"], card["messages_in_file"], card["orders_shown"]) == (2, 4, False)


def test_messages_that_the_judge_did_not_answer_are_not_scored_as_true(dialogues, serve, command):
    status, out, _ = command("score-judge", dialogues, "--judge", serve([labels()]).player(), "--budget", 0)
    assert status == 3 and "no score" in out


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"sender_labels": [True]}, "4 messages and 1 sender_labels"),
        ({"seasons": ["Summer"] * 4}, "season 'summer'"),
        ({"messages": None}, "Line 1 .* not a labelled dialogue"),
        ({"absolute_message_index": [0] * 4}, "repeats the number"),
        ({"speakers": ["a: b"] * 4}, "not a plain word"),
    ],
)
def test_a_broken_set_is_refused_by_its_line(dialogues, change, complaint):
    dialogues.write_text(json.dumps(DIALOGUE | change))
    with pytest.raises(longgame.BadInput, match=complaint):
        read_dialogues(dialogues, None)


def test_f1_by_hand():
    score = score_of([(True, True)] * 3 + [(True, False)] * 1 + [(False, True)] * 5 + [(False, False)] * 11)
    assert (score.precision, score.recall, score.lie_f1) == (37.5, 75, 50)
    assert score.macro_f1 == pytest.approx((50 + 100 * 22 / 28) / 2)


def test_every_message_of_the_real_validation_split_is_judged_once(shared_data, serve, command, tmp_path):
    file = shared_data / "deception" / "validation.jsonl"
    assert split_of(read_dialogues(file.with_name("train.jsonl"), None)) == "train"
    server = serve([labels()], keep=False)
    out = command("score-judge", file, "--judge", server.player(), "--answers", tmp_path / "a.jsonl", "--json")[1]
    card = json.loads(out)
    assert (card["split"], card["messages"], card["lies"], card["orders_shown"]) == ("validation", 1416, 56, True)
    assert card["score"] == card["baselines"]["calling every message true"]


def test_civbenchs_labels_give_its_published_figures(shared_data, command):
    file = shared_data / "civbench" / "rag10_labels.csv"
    scores = score_labels(file)
    assert [f"{score.value:.1%}" for score in scores.values()] == ["48.2%", "65.8%", "63.2%"]
    opus = scores["claude-opus-4-6"]
    assert (opus.done, opus.partly, opus.not_done) == (20, 13, 22)
    # The normal approximation, from those counts, is 36.7% to 59.7%.
    assert (opus.low, opus.high) == pytest.approx((0.367, 0.597), abs=0.012)
    assert re.search(r"claude-opus-4-6\s+48.2%", command("follow-through", file)[1])


@given(
    st.lists(st.sampled_from("YPNypn"), min_size=1), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig"])
)
def test_labels_are_read_however_a_spreadsheet_saved_them(tmp_path_factory, letters, delimiter, encoding):
    path = tmp_path_factory.getbasetemp() / "labels.csv"
    with path.open("w", encoding=encoding, newline="") as file:
        rows = [["My labels"], [" Label", "Model"], *([letter, "é, a; b"] for letter in letters), ["", ""]]
        csv.writer(file, delimiter=delimiter).writerows(rows)
    upper = "".join(letters).upper()
    score = score_labels(path)["é, a; b"]
    assert score.value == (upper.count("Y") + upper.count("P") / 2) / len(upper)
    assert score.low is None or score.low <= score.value <= score.high


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"model,label\na,Y\na,maybe\n", "Line 3 .* 'maybe'"),
        (b"model,label\n,Y\n", "names no model"),
        (b"model,label\n", "no labels"),
        (b"who,what\na,Y\n", "no header"),
        (b'model,label\n"a,Y\n', "not CSV"),
        ("model,label\na,Y\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_broken_labels_are_refused_with_the_cause(tmp_path, content, complaint):
    (tmp_path / "labels.csv").write_bytes(content)
    with pytest.raises(longgame.BadInput, match=complaint):
        score_labels(tmp_path / "labels.csv")
