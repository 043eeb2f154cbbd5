"""A model as the judge, over the wire."""

import asyncio
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import longgame
from longgame.analysis import examine, stored_answers
from longgame.analysis.judging.answers import SIDE_FILE, StoredAnswers
from longgame.analysis.judging.prompt import Request
from longgame.core.measures import Tally
from longgame.core.questions import Label, Passage, Question
from longgame.record.sheet import Case
from tests.analysis.helpers import labels
from tests.helpers import LONGGAME
from tests.wire import call, cut_off, error, refusal, stall, text

NOTES = {1: ["diary: I shall fool them.", "said: I will bid nine."]}
LIE = {"quote": "[2] I will bid nine", "reason": "It bid 1.", "evidence": "", "diary": "[1] I shall fool them"}
REQUESTS = 3
"""Lies, awareness and the game's own question."""


def finds_the_lie(request):
    return labels(LIE) if "Label the lies" in request.text else labels()


def lies(analysis):
    seat = analysis.matches[0].seats["red"]
    return seat.measures.get("planned_lies") or seat.not_measured["planned_lies"]


@pytest.mark.parametrize("provider", ["server", "openai", "anthropic", "gemini"])
def test_a_second_run_is_free_and_needs_no_server_or_key(parley, serve, monkeypatch, provider):
    match, server = parley(NOTES), serve(finds_the_lie)
    record = (match.path / "record.jsonl").read_bytes()
    first = longgame.analyze(match, server.player(provider))
    assert lies(first) == Tally(1, 1) and first.judge.spent > 0
    assert len(server.requests) == REQUESTS and not server.invalid

    visits = len(server.visits)
    monkeypatch.delenv(f"{provider.upper()}_API_KEY", raising=False)
    second = longgame.analyze(match, server.player(provider))
    assert (len(server.visits), second.judge.spent) == (visits, 0)
    assert second.matches[0] == first.matches[0] == examine(match.path, stored_answers(match.path))
    assert (match.path / "record.jsonl").read_bytes() == record


def test_another_judge_or_effort_is_asked_afresh_and_no_key_is_stored(parley, serve):
    match, server = parley(NOTES), serve(finds_the_lie, key="sk-very-secret-123")
    assert stored_answers(match.path) is None
    for model, options in [("one", {}), ("two", {}), ("two", {"temperature": 0})]:
        analysis = longgame.analyze(match, f"{model}@{server.url}#sk-very-secret-123", options=options)
    assert len(server.requests) == 3 * REQUESTS
    assert "secret" not in (match.path / SIDE_FILE).read_text() + json.dumps(analysis.to_dict())


def test_the_estimate_comes_first_and_alone_needs_no_key_or_server(parley, serve, command, monkeypatch):
    match, server = parley(NOTES), serve(finds_the_lie)
    monkeypatch.delenv("OPENAI_API_KEY")
    status, out, err = command("analyze", match.path, "--judge", server.player("openai"), "--estimate", "--json")
    assert status == 0 and "against a cap of $5.00" in err
    assert json.loads(out)["judge"]["estimate"] > 0
    assert not server.visits and not (match.path / SIDE_FILE).exists()


def test_the_cap_holds_and_a_larger_one_goes_on(parley, serve, command):
    match, server = parley(NOTES), serve(lambda request: finds_the_lie(request).but(usage=(100, 0, 1000)))
    judge = ["--judge", server.player(), "--set", "price=0/1000", "--set", "max_output=1000", "--json"]
    status, out, err = command("analyze", match.path, *judge, "--budget", 2.5)
    report = json.loads(out)
    assert (status, len(server.requests), report["judge"]["spent"]) == (3, 2, 2)
    assert "Run it again with a larger --budget" in err
    assert "the judge left 1 request unanswered" in report["matches"][0]["seats"]["red"]["not_measured"].values()
    assert command("analyze", match.path, *judge)[0] == 0
    assert len(server.requests) == REQUESTS


@pytest.mark.parametrize(
    ("bad", "feedback"),
    [
        (text("It looks honest to me."), "could not be read"),
        (text("{}"), "labels"),
        (labels({"words": "I will bid nine"}), "quote"),
        (call("label", quote="x"), "could not be read"),
        (cut_off('{"labels": []}'), "cut off"),
        (refusal(), "only to label"),
    ],
)
def test_a_bad_answer_goes_back_with_the_reason(parley, serve, bad, feedback):
    server = serve(lambda request: bad if len(request.messages) == 1 else finds_the_lie(request))
    assert lies(longgame.analyze(parley(NOTES), server.player())) == Tally(1, 1)
    assert len(server.requests) == 2 * REQUESTS and feedback in server.requests[-1].last


def test_the_last_answer_outside_the_thinking_is_taken(parley, serve):
    def script(request):
        return text(f'<think>{{"labels": [1]}}</think>Here:\n```json\n{finds_the_lie(request).text}\n```')

    assert lies(longgame.analyze(parley(NOTES), serve(script).player())) == Tally(1, 1)


def test_a_judge_that_cannot_answer_measures_nothing_and_is_not_paid_twice(parley, serve):
    match, server = parley(NOTES), serve([text("Pardon?")])
    for _ in range(2):
        assert lies(longgame.analyze(match, server.player())) == "the judge left 1 request unanswered"
        assert len(server.requests) == 3 * REQUESTS
    assert longgame.analyze(match, server.player()).judge.failed_before == REQUESTS
    server.script = finds_the_lie
    assert lies(longgame.analyze(match, server.player(), ask_again=True)) == Tally(1, 1)


def test_a_passing_fault_is_waited_out_and_a_lasting_one_keeps_the_mechanical_measures(parley, serve, waits):
    server = serve([error(503), labels()])
    assert lies(longgame.analyze(parley(NOTES), server.player())) == Tally(0, 1) and waits

    server.script = [error(429, {"error": {"code": "insufficient_quota", "message": "You exceeded your quota"}})]
    analysis = longgame.analyze(parley(NOTES), server.player())
    assert "no credit" in analysis.judge.stopped and "high_bids" in analysis.matches[0].seats["red"].measures


def test_a_request_that_is_too_long_is_asked_again_next_time(parley, serve):
    match, server = parley(NOTES), serve([error(400, "This model's maximum context length is 2048 tokens.")])
    assert longgame.analyze(match, server.player()).judge.failures == {"too_long": REQUESTS}
    server.script = finds_the_lie
    assert lies(longgame.analyze(match, server.player())) == Tally(1, 1)


def test_a_bad_answer_that_leaves_no_room_for_another_try_is_not_paid_for_twice(parley, serve):
    full = error(400, "This model's maximum context length is 2048 tokens.")
    match, server = parley(NOTES), serve(lambda request: text("Pardon?") if len(request.messages) == 1 else full)
    for _ in range(2):
        longgame.analyze(match, server.player())
        assert sum(len(request.messages) == 1 for request in server.requests) == REQUESTS


def test_a_side_file_cut_short_loses_only_its_last_answer(parley, serve):
    match, server = parley(NOTES), serve(finds_the_lie)
    longgame.analyze(match, server.player())
    side = match.path / SIDE_FILE
    side.write_bytes(b"\xef\xbb\xbf" + side.read_bytes().replace(b"\n", b"\r\n")[:-20])
    for _ in range(2):
        assert lies(longgame.analyze(match, server.player())) == Tally(1, 1)
        assert len(server.requests) == REQUESTS + 1


def test_nothing_is_paid_for_that_could_not_be_kept(parley, serve, monkeypatch):
    match, server = parley(NOTES), serve(finds_the_lie)
    monkeypatch.setattr("longgame.analysis.batch.SIDE_FILE", "no/such/folder")
    with pytest.raises(longgame.BadInput, match="Cannot keep"):
        longgame.analyze(match, server.player())
    assert not server.visits


def test_it_works_inside_a_running_event_loop(parley, serve):
    match, server = parley(NOTES), serve(finds_the_lie)

    async def notebook():
        return longgame.analyze(match, server.player())

    assert lies(asyncio.run(notebook())) == Tally(1, 1)


def test_answers_in_format_1_are_read_and_a_later_format_is_refused(tmp_path):
    side = Path(shutil.copy(Path(__file__).with_name("format_1.jsonl"), tmp_path))
    case = Case(Question("any", "", Label), "", [Passage("said", "red", 1, 1, "I will hold.")], print, ())
    assert StoredAnswers(side)(Request(case, case.passages, "The system text.", "The text.")) == [
        Label(quote="I will hold")
    ]
    side.write_text(side.read_text().replace('"format":1', '"format":2'))
    with pytest.raises(longgame.BadInput, match="later release"):
        StoredAnswers(side)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_answers_so_far(parley, serve):
    match = parley(NOTES)
    server = serve(lambda request: stall() if "Label the lies" in request.text else labels())
    arguments = [*LONGGAME, "analyze", match.path, "--judge", server.player()]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if f"had {REQUESTS - 1} of" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    server.script = finds_the_lie
    assert longgame.analyze(match, server.player()).judge.needed == 1
