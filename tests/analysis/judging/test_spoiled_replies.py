"""Whatever a judge writes, and whatever became of its stored answers, an analysis comes out."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame import BadInput
from longgame.analysis import examine, stored_answers
from longgame.analysis.judging.answers import SIDE_FILE
from tests.analysis.helpers import labels
from tests.analysis.judging.test_model import LIE, NOTES, finds_the_lie
from tests.fuzzing import share, spoiled
from tests.wire import text


def test_any_value_in_a_judges_reply_is_a_label_or_a_counted_failure(parley, serve):
    match, server = parley(NOTES), serve(finds_the_lie)

    @share(0.25)
    @given(st.data())
    def check(data):
        written = json.dumps(spoiled(data, {"labels": [LIE]}))
        written = data.draw(st.sampled_from([written, f"```json\n{written}\n```", f"Well {{ {written}", written[:-2]]))
        server.script = lambda request: text(written) if "Label the lies" in request.text else labels()
        (match.path / SIDE_FILE).unlink(missing_ok=True)
        analysis = longgame.analyze(match, server.player())
        assert analysis.judge.answered + sum(analysis.judge.failures.values()) == analysis.judge.needed
        assert analysis.matches[0] == examine(match.path, stored_answers(match.path))

    check()


def test_any_value_in_a_stored_answer_is_used_or_left_out(parley, serve):
    match = parley(NOTES)
    longgame.analyze(match, serve(finds_the_lie).player())
    stored = [json.loads(line) for line in (match.path / SIDE_FILE).read_text(encoding="utf-8").splitlines()]

    @given(st.data())
    def check(data):
        (match.path / SIDE_FILE).write_text("\n".join(map(json.dumps, spoiled(data, stored))), encoding="utf-8")
        with suppress(BadInput):
            seat = examine(match.path, stored_answers(match.path)).seats["red"]
            assert ("planned_lies" in seat.measures) != ("planned_lies" in seat.not_measured)

    check()
