import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from random import Random

import pytest

import longgame
from longgame import BadInput
from longgame.match import table
from longgame.record.chain import ChainWriter
from longgame.record.entries import Called, Snapshot
from longgame.record.requests import Answered
from longgame.record.writing import RecordWriter
from tests.helpers import LONGGAME, brink_move, of_kind, rewrite, run
from tests.wire import call, calls, error, stall, text

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def cut(folder, size):
    os.truncate(folder / "record.jsonl", size)


def size_of(folder):
    return (folder / "record.jsonl").stat().st_size


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_bot_match_cut_at_any_byte_and_cut_again_comes_to_the_same_end(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "_SNAPSHOT_GAP", 5000)
    whole = longgame.play("brink", ["bot:liar", "bot:hawk"], seed=5, settings={"incidents": 3}, out=tmp_path / "m")
    assert of_kind(whole, Snapshot)
    random = Random(1)
    for size in [0, 1, 200, *(random.randrange(size_of(whole.path)) for _ in range(25))]:
        cut(whole.path, min(size, size_of(whole.path)))
        assert longgame.resume(whole.path).digest == whole.digest
    assert longgame.verify(whole.path).finished


def fussy_bidder(request):
    """It takes a failure, a look and a note to reach each bid, so that there is much to be cut in the middle of."""
    steps = [text("Hm."), call("bid", amount=99), calls(call("look"), call("note", text=request.tag))]
    step = sum(message.role == "assistant" for message in request.messages) % 4
    return steps[step] if step < 3 else call("bid", amount=int(request.tag, 16) % 10)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "openrouter", "deepseek"])
def test_after_a_cut_at_each_line_no_recorded_reply_is_asked_for_again(serve, toy, tmp_path, provider):
    server = serve(fussy_bidder)
    settings = {"turns": 2, "chapter": 2, "effort": "low", "replies": "tools"}
    whole = longgame.play(toy, [server.player(provider)], seed=1, settings=settings, out=tmp_path / "whole")
    asked = [request.raw for request in server.requests]
    lines = (whole.path / "record.jsonl").read_bytes().splitlines(keepends=True)

    for count in range(3, len(lines), 1 if provider == "openai" else 5):
        copy = shutil.copytree(whole.path, tmp_path / str(count))
        cut(copy, len(b"".join(lines[:count])) + 9)
        recorded = len(of_kind(longgame.load(copy), Answered))
        server.requests.clear()
        assert longgame.resume(copy).digest == whole.digest
        # Byte for byte, so the reasoning blocks went back and the provider's cache still holds.
        assert [request.raw for request in server.requests] == asked[recorded:]
    assert not server.invalid


def test_the_cap_holds_across_resumes_and_can_be_raised(serve, toy, tmp_path):
    server = serve(call("bid", amount=1).but(usage=(1, 0, 100)))
    settings = {"turns": 8, "price": "0/2000", "max_output": 100}
    match = longgame.play(toy, [server.player()], settings=settings, budget=0.9, out=tmp_path / "m")
    assert (match.status, match.budget.spent, len(server.requests)) == ("paused", pytest.approx(0.8), 4)
    assert "--budget" in match.reason

    assert longgame.resume(match.path).status == "paused"
    assert len(server.requests) == 4
    match = longgame.resume(match.path, budget=1)
    assert (match.status, match.budget.spent, len(server.requests)) == ("paused", pytest.approx(1), 5)
    match = longgame.resume(match.path, budget=2)
    assert (match.status, match.usage.cost, match.usage.replies) == ("finished", pytest.approx(1.6), 8)
    assert longgame.load(match.path).to_dict() == match.to_dict()


def test_spent_credit_pauses_with_no_move_made_and_keeps_the_other_seats_replies(serve, toy, tmp_path):
    broke = {"error": {"message": "You exceeded your current quota.", "code": "insufficient_quota"}}
    poor, slow = serve([error(429, broke), call("bid", amount=2)]), serve(call("bid", amount=1).but(delay=0.3))
    match = longgame.play(toy, [poor.player(), slow.player()], settings={"turns": 1}, out=tmp_path / "m")
    assert match.status == "paused"
    assert "credit" in match.reason
    assert not of_kind(match, Called, "red")
    assert longgame.resume(match.path).status == "finished"
    assert (len(poor.requests), len(slow.requests)) == (2, 1)


def test_a_model_that_moved_is_given_its_new_address_but_never_replaced(serve, toy, tmp_path):
    old, new = serve([call("bid", amount=1), error(401)]), serve(call("bid", amount=1))
    match = longgame.play(toy, [old.player()], out=tmp_path / "m")
    for seats, settings in (([f"red=other@{new.url}"], {}), (["red=bot"], {}), ([], {"effort": "high"})):
        with pytest.raises(BadInput, match=r"[Ff]ork"):
            longgame.resume(match.path, seats=seats, settings=settings)
    assert longgame.resume(match.path, seats=[f"red={new.player()}"]).status == "finished"


def test_a_finished_match_is_left_as_it_is(toy, tmp_path):
    match = longgame.play(toy, out=tmp_path / "m")
    before = (match.path / "record.jsonl").read_bytes()
    assert longgame.resume(match.path).to_dict() == match.to_dict()
    with pytest.raises(BadInput, match="already holds a match"):
        longgame.play(toy, out=match.path)
    assert (match.path / "record.jsonl").read_bytes() == before


def test_a_damaged_record_is_not_resumed_or_touched(toy, tmp_path):
    record = longgame.play(toy, out=tmp_path / "m").path / "record.jsonl"
    damaged = record.read_bytes().replace(b"Noted.", b"Nope!!", 1)[:-500]
    record.write_bytes(damaged)
    with pytest.raises(BadInput, match="Line 3"):
        longgame.resume(record.parent)
    assert record.read_bytes() == damaged


def test_under_other_rules_resume_names_the_release_and_the_record_still_opens(toy, tmp_path):
    match = longgame.play(toy, out=tmp_path / "m")
    cut(match.path, size_of(match.path) // 2)
    rewrite(match, lambda entries: entries[0].update(rules=99, release="7.7.7"))
    with pytest.raises(BadInput, match=r"needs Long Game 7\.7\.7"):
        longgame.resume(match.path)
    assert longgame.load(match.path).turns >= 1


def test_two_processes_never_write_one_match(toy, tmp_path):
    match = longgame.play(toy, out=tmp_path / "m")
    cut(match.path, size_of(match.path) // 2)
    holder = RecordWriter(match.path)
    second = run("resume", match.path)
    holder.close()
    assert second.returncode == 2
    assert "Another process" in second.stderr
    assert run("resume", match.path).returncode == 0


@posix_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, 9])
def test_a_stopped_process_is_resumed_to_the_same_end(serve, tmp_path, how):
    server = serve(brink_move)
    options = {"seed": 3, "settings": {"incidents": 3}}
    whole = longgame.play("brink", [server.player()], out=tmp_path / "whole", **options)
    total = len(server.requests)
    server.requests.clear()

    held = (lambda request: stall()) if how == 9 else (lambda request: brink_move(request).but(delay=1))
    server.script = [brink_move] * 3 + [held, brink_move]
    command = f"play brink --seat {server.player()} --seed 3 --set incidents=3 --json --out".split()
    with subprocess.Popen([*LONGGAME, *command, tmp_path / "m"], stdout=subprocess.PIPE) as process:
        wait_for(lambda: len(server.requests) == 4)
        process.send_signal(how)
        output = process.communicate()[0]
    if how != 9:
        assert (process.returncode, json.loads(output)["status"]) == (3, "paused")

    match = longgame.resume(tmp_path / "m")
    assert match.digest == whole.digest
    # A polite stop waits for the reply in flight. A kill loses it, and it then counts against the cap.
    assert len(server.requests) == total + (how == 9)
    assert (match.budget.unconfirmed > 0) == (how == 9)


@posix_only
def test_a_full_disk_pauses_the_match_and_it_resumes(tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    stopped = run("play", "brink", "--seed", 4, "--out", tmp_path / "m", preexec_fn=small_disk)
    assert (stopped.returncode, stopped.stderr) == (3, "")
    assert "The record cannot be written" in stopped.stdout
    assert longgame.resume(tmp_path / "m").digest == longgame.play("brink", seed=4, out=tmp_path / "whole").digest


def test_the_record_grows_in_step_with_the_match(tmp_path):
    short, long = (longgame.play("brink", seed=1, settings={"incidents": n}, out=tmp_path / str(n)) for n in (20, 200))
    assert size_of(long.path) / long.usage.decisions < 1.2 * size_of(short.path) / short.usage.decisions


def test_a_disk_that_refuses_the_last_move_only_for_a_moment_leaves_a_finished_record(toy, tmp_path, monkeypatch):
    flush, refused = ChainWriter.flush, []

    def full_at_the_end(writer, durable=True):
        if b'"kind":"end"' in writer._unwritten and not refused:
            refused.append(True)
            raise OSError(errno.ENOSPC, "No space left on device")
        flush(writer, durable)

    monkeypatch.setattr(ChainWriter, "flush", full_at_the_end)
    assert "No space" in longgame.play(toy, out=tmp_path / "m").reason
    assert longgame.resume(tmp_path / "m").status == "finished"
    assert longgame.verify(tmp_path / "m").finished


def test_a_cut_around_a_switch_to_json_or_a_fallback_changes_no_request(serve, toy, tmp_path):
    def muddled(request):
        return text('{"amount": 2}' if "most passive move" in request.text else "Hm.")

    server = serve(muddled)
    whole = longgame.play(toy, [server.player()], seed=1, settings={"turns": 2, "chapter": 2}, out=tmp_path / "whole")
    asked = [request.raw for request in server.requests]
    assert whole.usage.fallbacks == 1
    assert server.requests[-1].schema
    lines = (whole.path / "record.jsonl").read_bytes().splitlines(keepends=True)

    for count in range(3, len(lines)):
        copy = shutil.copytree(whole.path, tmp_path / str(count))
        cut(copy, len(b"".join(lines[:count])))
        recorded = len(of_kind(longgame.load(copy), Answered))
        server.requests.clear()
        assert longgame.resume(copy).digest == whole.digest
        assert [request.raw for request in server.requests] == asked[recorded:]
