"""The proxy never gives way."""

import json
import sys

import pytest

from longgame.warden.verifying import verify_ledger
from tests.helpers import run
from tests.warden.proxy.helpers import COUNTED, MODERN, READ, eventually, is_blocked, plain_server, text

LOOK = "get_victory_progress"


def overdue(wire):
    assert not any(is_blocked(wire.call("end_turn")) for _ in range(2))
    return wire


@pytest.mark.parametrize(("rules", "meta"), [(READ, None), (COUNTED, MODERN)], ids=["read", "counted"])
def test_only_a_look_that_succeeds_opens_the_gate(start, rules, meta):
    wire = overdue(start(rules, meta=meta))
    refusal = wire.call("end_turn")
    assert f"{LOOK}_cadence" in text(refusal) and f"`{LOOK}`" in text(refusal)
    assert refusal["result"].keys() == {"content", "isError", *(["resultType"] if meta else [])}
    failures = [
        {"error": {"code": -32603, "message": "No"}},
        {"result": {"content": [], "isError": True}},
        {"result": {"content": [{"type": "text", "text": "Error: the game is busy"}]}},
        {"result": {"resultType": "input_required", "requestState": "s"}},
        {"result": {"task": {"taskId": "t"}}},
    ]
    for reply in failures:
        wire.call(LOOK, reply=reply)
        assert all(is_blocked(wire.call("end_turn")) for _ in range(5))
    cancelled = wire.tool(LOOK, until="go")
    wire.send(cancelled)
    wire.cancel(cancelled)
    wire.call("work")
    wire.release()
    assert wire.read()["id"] == cancelled["id"] and is_blocked(wire.call("end_turn"))
    assert len(wire.heard('"end_turn"')) == 2

    wire.ask(wire.request("tasks/result", taskId="t", result={"content": []}))
    assert text(wire.call("end_turn")).startswith("Turn 3 -> 4")
    assert json.loads(wire.ledger.read_text().splitlines()[-1])["turn"] == 4
    assert wire.close() == 0 and verify_ledger(wire.ledger).blocked == 27


@pytest.mark.parametrize("rules", [READ, COUNTED], ids=["read", "counted"])
@pytest.mark.parametrize("batched", [False, True], ids=["parallel", "batch"])
def test_gate_calls_sent_together_are_judged_one_after_another(start, rules, batched):
    wire = start(rules)
    requests = [wire.tool("end_turn") for _ in range(10)]
    wire.send(*([requests] if batched else requests))
    replies = wire.read() if batched else [wire.read() for _ in requests]
    assert sorted(reply["id"] for reply in replies if not is_blocked(reply)) == [1, 2]
    assert len(replies) == 10 and len(wire.heard('"end_turn"')) == 2


def test_calls_that_are_under_way_neither_open_the_gate_nor_are_overtaken_by_it(start):
    wire = start()
    wire.send(wire.tool("work", until="notice", say="THREAT"), wire.tool("end_turn"), wire.tool(LOOK, until="look"))
    eventually(lambda: wire.heard('"look"'))
    wire.release("notice")
    assert text(wire.read()) == "THREAT" and "threat" in text(wire.read())
    assert is_blocked(wire.call("end_turn"))
    wire.release("look")
    wire.read()
    assert is_blocked(wire.call("end_turn")), "that look set out before the notice came"
    assert not wire.heard('"end_turn"')
    wire.call(LOOK, say="THREAT, as the look itself repeats")
    assert not is_blocked(wire.call("end_turn"))


def test_a_gate_call_that_is_cancelled_while_it_waits_never_reaches_the_server(start):
    wire = start()
    gate = wire.tool("end_turn")
    wire.send(wire.tool("work", until="go"), gate)
    wire.cancel(gate)
    wire.call("ledger")
    wire.release()
    wire.read()
    wire.call("work")
    assert not wire.heard('"end_turn"') and not wire.heard("cancelled")


def test_no_other_spelling_of_a_gate_call_reaches_the_server(start):
    wire = overdue(start())
    gate = b'{"jsonrpc":"2.0","id":90,"method":"tools/call","params":{"name":"end_turn"}}'
    for spelling in (
        gate.replace(b"end_turn", b"end\\u005fturn").replace(b"/", b"\\/"),
        gate.replace(b"end_turn", b"End-Turn "),
        gate.replace(b'"name"', b'"name":"work","name"'),
        b"\xef\xbb\xbf" + gate + b"\r",
    ):
        assert is_blocked(wire.ask(spelling))
    for spelling in (
        gate.replace(b'"id":90,', b""),
        gate.replace(b'"end_turn"', b'["end_turn"]'),
        gate.replace(b'"method"', b'"Method"'),
        gate.replace(b'"name"', b'"name":"work","NAME"'),
        gate.replace(b"}}", b',"a":"\xff"}}'),
        gate + gate,
        b"[[" + gate + b"]]",
        b"[" + gate + b"," + gate + b"]",
        b"[]",
    ):
        assert "error" in wire.ask(spelling)
    assert len(wire.heard("turn")) == 2
    wire.ask(b'{"id":91,"method":"ping","params":{"a":\r' + gate + b"\r}}")
    assert wire.heard("ping") == wire.heard('"id":90')

    look = wire.tool(LOOK, until="never")
    wire.send(look)
    assert "under way" in wire.ask(wire.request("ping") | {"id": look["id"]})["error"]["message"]
    assert is_blocked(wire.call("end_turn"))


@pytest.mark.parametrize("ending", ["close", "kill"])
def test_the_clock_notices_and_commitments_outlast_a_restart(start, tmp_path, ending):
    wire = start()
    wire.call("commit", text="Build a farm", due_turn=2, proof="work")
    overdue(wire).call("work", say="THREAT")
    wire.close() if ending == "close" else wire.process.kill()
    with wire.ledger.open("ab") as ledger:
        ledger.write(b'{"kind":"noted","ro' * (ending == "kill"))
    wire = start()
    refusal = text(wire.call("end_turn"))
    assert all(name in refusal for name in ("cadence", "threat", "Build a farm"))
    wire.call(LOOK)
    assert "closed as done" in text(wire.call("dispose", id=1, outcome="done"))
    assert not is_blocked(wire.call("end_turn"))
    wire.close()
    assert verify_ledger(wire.ledger, key=tmp_path / "key.pub").ok


def test_a_gate_call_whose_reply_is_lost_counts_as_a_turn(start):
    wire = start()
    lost = wire.tool("end_turn", until="never")
    wire.send(lost)
    eventually(lambda: wire.heard("never"))
    wire.cancel(lost)
    wire.send(wire.tool("end_turn", until="never"))
    eventually(lambda: len(wire.heard("never")) == 2)
    wire.process.kill()
    assert is_blocked(start().call("end_turn"))


def test_the_clock_moves_only_forward_and_only_with_the_server(start):
    wire = start()
    assert not any(is_blocked(wire.call("end_turn", say="Cannot end turn")) for _ in range(4))
    wire.call("get_game_overview", say="Turn 50/330")
    assert is_blocked(wire.call("end_turn"))
    wire.call("get_game_overview", say="Turn 1/330, after a reload")
    assert "at turn 50" in text(wire.call("end_turn"))


def test_turns_that_are_played_again_after_a_reload_count_also_across_a_restart(start):
    wire = start()
    wire.call("get_game_overview", say="Turn 50/330")
    wire.call(LOOK)
    wire.call("get_game_overview", say="Turn 10/330")
    assert not is_blocked(wire.call("end_turn", say="Turn 10 -> 11"))
    wire.process.kill()
    wire = start()
    assert not is_blocked(wire.call("end_turn", say="Turn 11 -> 12"))
    assert "turn 50:\n- get_victory_progress_cadence: the last look was 2 turns ago" in text(wire.call("end_turn"))
    wire.call(LOOK)
    assert not is_blocked(wire.call("end_turn", say="Turn 12 -> 13"))
    assert wire.close() == 0 and verify_ledger(wire.ledger).blocked == 1


def test_a_pattern_that_never_finds_the_turn_does_not_stop_the_clock(start):
    wire = start(READ.replace("Turn", "Round"))
    assert [is_blocked(wire.call("end_turn")) for _ in range(13)] == [False] * 12 + [True]


def test_remind_lets_the_call_through_and_says_what_is_overdue(start):
    wire = overdue(start(READ, "--mode", "remind"))
    assert text(wire.call("end_turn")).startswith("Turn 3 -> 4 | Score: 5\nWarden reminder")
    wrapped = wire.call("end_turn", reply={"result": {"content": [], "structuredContent": {"result": "Ended"}}})
    assert LOOK in wrapped["result"]["structuredContent"]["result"]


def test_observe_is_invisible(start):
    wire = overdue(start(READ, "--mode", "observe"))
    assert text(wire.call("end_turn")) == "Turn 3 -> 4 | Score: 5"
    assert [tool["name"] for tool in wire.ask(wire.request("tools/list"))["result"]["tools"]] == ["end_turn", "work"]
    assert text(wire.call("commit", say="the server's own")) == "the server's own"
    assert b'"outcome":"observed"' in wire.ledger.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
def test_the_gate_stays_shut_while_the_disk_is_full(start, tmp_path):
    import resource

    wire = start()
    wire.call("end_turn")
    resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE, (wire.ledger.stat().st_size + 30, -1))
    assert "ledger cannot be written" in text(wire.call("end_turn"))
    assert is_blocked(wire.call("commit", text="Win", due_turn=3))
    assert text(wire.call("work", say="THREAT")) == "THREAT"
    assert len(wire.heard('"end_turn"')) == 1
    resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
    assert "threat" in text(wire.call("end_turn"))
    wire.close()
    assert verify_ledger(wire.ledger, key=tmp_path / "key.pub").verdicts == 2


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_the_gate_stays_shut_once_the_ledger_is_gone(start):
    wire = start()
    wire.call("end_turn")
    wire.ledger.unlink()
    assert "ledger cannot be written" in text(wire.call("end_turn"))
    assert wire.close() == 1


def test_the_ledger_has_only_the_arguments_and_words_that_a_rule_needs(start):
    wire = start(READ.replace("every = 2", "when = \"args.target == 'prod'\""))
    wire.call("work", say="secret-1 THREAT secret-2", token="secret-3")
    assert "_needed" not in text(wire.call("end_turn", target="test", diary="secret-4 \ud800"))
    assert "_needed" in text(wire.call("end_turn", target="prod"))
    assert is_blocked(wire.call("end_turn", target=["\ud800", float("nan"), 10**40]))
    wire.close()
    assert b"secret" not in wire.ledger.read_bytes() and b"prod" in wire.ledger.read_bytes()
    assert verify_ledger(wire.ledger).verdicts == 3


def test_rules_that_do_not_fit_the_server_stop_the_proxy(start, tmp_path):
    wire, complaint = start(COUNTED.replace(LOOK, "work")), 'read_only = ["work"]'
    assert complaint in wire.call("end_turn")["error"]["message"]
    assert wire.process.wait(60) == 2 and not wire.heard('"end_turn"')
    assert complaint in (tmp_path / "stderr").read_text()


def test_check_tries_rules_on_a_servers_tools(rules, tmp_path):
    vouched = rules('read_only = ["work"]\n' + COUNTED.replace(LOOK, "work"))
    assert "fits the server's tools" in run("warden", "check", vouched, "--", *plain_server(tmp_path)).stdout
    refused = run("warden", "check", rules(COUNTED.replace(LOOK, "attack")), "--", *plain_server(tmp_path))
    assert refused.returncode == 2 and "side effects" in refused.stderr


def test_the_pilots_rules_block_where_the_pilots_would(start, shared_data):
    wire = start((shared_data / "warden" / "warden_v2.json").read_text())
    assert [is_blocked(wire.call("end_turn")) for _ in range(21)] == [False] * 20 + [True]
    assert "R01_status_check_cadence" in text(wire.call("end_turn"))
    wire.call(LOOK)
    wire.call("end_turn", say="Turn 21 -> 22\n== Events ==\n  !! RELIGIOUS VICTORY THREAT: Rome")
    assert "R02_status_check_after_notice" in text(wire.call("end_turn"))
    wire.call(LOOK)
    replayed = [wire.call("end_turn", say=f"Turn {turn} -> {turn + 1}") for turn in range(22)]
    assert not any(map(is_blocked, replayed)), "the pilot's clock stands still after a reload"
