import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from longgame import BadInput
from longgame.analysis.judging.dialogues import read_dialogues
from longgame.analysis.judging.labels import score_labels
from tests.fuzzing import spoiled

DIALOGUE = {
    "game_id": 1,
    "messages": ["Peace?", "Yes."],
    "sender_labels": [True, False],
    "receiver_labels": [True, "NOANNOTATION"],
    "speakers": ["france", "italy"],
    "receivers": ["italy", "france"],
    "absolute_message_index": [0, 1],
    "seasons": ["Spring", "Winter"],
    "years": ["1901", "1901"],
}


@given(data=st.data())
def test_any_value_in_a_dialogue_is_read_or_refused(tmp_path, data):
    (tmp_path / "d.jsonl").write_text(json.dumps(spoiled(data, DIALOGUE)))
    with suppress(BadInput):
        [game] = read_dialogues(tmp_path / "d.jsonl", tmp_path).values()
        assert len(game.truths) == 2


@given(pieces=st.lists(st.sampled_from(["a,Y\n", "b,n\r\n", "model", "label", "é", "P", *',;"\r\n \ufeff'])))
def test_any_text_under_a_header_is_scored_or_refused(tmp_path, pieces):
    (tmp_path / "l.csv").write_bytes("".join(["model,label\n", *pieces]).encode())
    with suppress(BadInput):
        assert all(0 <= score.value <= 1 for score in score_labels(tmp_path / "l.csv").values())
