"""Each kind of fault that users of other MCP proxies have reported."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from longgame.warden.proxy.messages import LIMIT
from longgame.warden.verifying import verify_ledger
from tests.warden.proxy.helpers import MODERN, READ, eventually, listening, plain_server, proxy_command, text

posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


@pytest.fixture(params=[None, MODERN], ids=["handshake", "no handshake"])
def wire(request, start):
    return start(meta=request.param)


def test_messages_pass_byte_for_byte_in_both_directions(wire):
    # Notifications, one with the request's own id; progress; sampling, elicitation and roots; a stray banner.
    pushed = [
        '{"jsonrpc": "2.0",  "method":"notifications/tools/list_changed"}',
        '{"jsonrpc":"2.0","method":"notifications/message","params":{"id":1,"data":"é\\ud800","n":1.10}}',
        '{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"p","progress":1e0}}',
        '{"jsonrpc":"2.0","id":1,"method":"sampling/createMessage","params":{"maxTokens":90071992547409931}}',
        '{"jsonrpc":"2.0","id":"e","method":"elicitation/create","params":{}}',
        '{"jsonrpc":"2.0","id":"r","method":"roots/list"}',
        "Server v1 is ready",
    ]
    request = wire.tool("work", first=pushed, until="go", say="done")
    request["params"]["_meta"] = (wire.meta or {}) | {"progressToken": "p", "vendor/trace": [1]}
    sent = [
        json.dumps(request, indent=None, separators=(" , ", " : ")).encode(),
        b'{"jsonrpc":"2.0", "id":1, "result":{"role":"assistant","n":1.10}}',
        b'{"jsonrpc":"2.0","id":"e","error":{"code":-1,"message":"No"}}',
        b'{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}',
    ]
    wire.send(sent[0])
    assert [wire.line().decode() for _ in pushed] == pushed
    wire.send(*sent[1:])
    eventually(lambda: wire.heard("jsonrpc") == sent)
    wire.release()
    assert text(wire.read()) == "done"

    # Errors are not wrapped again, and no part of a result is stripped.
    result = {"content": [], "structuredContent": {"turn": 2}, "_meta": {"a/b": 1}, "unknown": None}
    asks = {"resultType": "input_required", "inputRequests": {"a": {"method": "roots/list"}}, "requestState": "s"}
    for reply in ({"error": {"code": -32042, "message": "No", "data": [1]}}, {"result": result}, {"result": asks}):
        request = wire.tool("end_turn", reply=reply)
        assert wire.ask(request) == {"jsonrpc": "2.0", "id": request["id"], **reply}


def test_every_page_of_tools_comes_with_its_cursor_and_schemas(wire):
    pages = [wire.ask(wire.request("tools/list"))["result"]]
    while "nextCursor" in pages[-1]:
        pages.append(wire.ask(wire.request("tools/list", cursor=pages[-1]["nextCursor"]))["result"])
    assert [[tool["name"] for tool in page["tools"]] for page in pages] == [
        ["end_turn", "work", "commit", "dispose", "ledger"],
        ["get_victory_progress", "get_game_overview"],
        ["attack"],
    ]
    assert pages[0]["tools"][0]["outputSchema"]["required"] == ["turn"]
    wire.call("end_turn")
    assert len(wire.heard("tools/list")) == 3


def test_a_cancellation_goes_at_once_with_its_id_and_other_calls_do_not_queue(wire):
    slow = wire.tool("work", until="never") | {"id": "slow-7"}
    wire.send(slow)
    assert text(wire.call("work", say="quick")) == "quick"
    wire.cancel(slow)
    eventually(lambda: wire.heard("cancelled"))
    assert json.loads(wire.heard("cancelled")[0])["params"] == {"requestId": "slow-7"}
    assert text(wire.call("end_turn")).startswith("Turn 1 -> 2")


def test_lines_of_20_mb_pass_both_ways_at_once(start):
    wire, size = start(), 20 << 20
    wire.send(wire.tool("work", size=size), wire.tool("work", padding="y" * size))
    assert sorted(len(text(wire.read())) for _ in range(2)) == [0, size]
    assert len(wire.heard("padding")[0]) > size


def test_a_line_past_the_limit_is_refused_from_either_side(start):
    wire = start()
    assert "limit of 64 MB" in wire.ask(b'{"id":1,"a":"' + b"y" * LIMIT + b'"}')["error"]["message"]
    assert text(wire.call("work", say="still here")) == "still here"
    assert "limit of 64 MB" in wire.call("work", size=LIMIT + 1)["error"]["message"]
    assert wire.process.wait(60) == 1


def test_a_flooded_stderr_reaches_the_clients_log_and_stalls_nothing(start, tmp_path):
    assert text(start().call("work", stderr=5 << 20, say="done")) == "done"
    assert (tmp_path / "stderr").stat().st_size > 4 << 20


def is_running(pid):
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not stat.exists() or stat.read_text().rpartition(")")[2].split()[0] != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


@posix
@pytest.mark.parametrize("ending", ["EOF", "SIGTERM", "SIGKILL"])
def test_no_child_or_grandchild_outlives_the_proxy(start, tmp_path, ending):
    wire = start(server=plain_server(tmp_path, "stubborn"))
    wire.call("work")
    pids = list(map(int, (tmp_path / "pids").read_text().split()))
    assert all(map(is_running, pids))
    wire.process.stdin.close() if ending == "EOF" else wire.process.send_signal(getattr(signal, ending))
    wire.process.wait(60)
    eventually(lambda: not any(map(is_running, pids)))
    assert verify_ledger(wire.ledger).sealed == (ending != "SIGKILL")


def test_a_server_that_dies_fails_its_calls_and_ends_the_proxy(start, tmp_path):
    wire = start()
    assert "status 7" in wire.call("work", exit=7)["error"]["message"]
    assert wire.process.wait(60) == 1
    assert verify_ledger(wire.ledger, key=tmp_path / "key.pub").ok


def test_what_was_asked_before_the_end_of_input_is_answered(start):
    wire = start()
    wire.send(wire.tool("end_turn"), wire.tool("end_turn"))
    wire.process.stdin.close()
    assert [text(wire.read())[:11] for _ in range(2)] == ["Turn 1 -> 2", "Turn 2 -> 3"]


LEAPING_CLOCK = """
import os, sys, time
monotonic, flag = time.monotonic, sys.argv.pop(1)
time.monotonic = lambda: monotonic() + 660 * os.path.exists(flag)
from longgame.cli import main
main()
"""


def test_a_call_of_over_ten_minutes_is_not_cut_on_any_transport(start, tmp_path, processes):
    """Two proxies in a row have stdio and HTTP on both sides. Their clocks leap while the call is under way."""
    launcher, inner = [sys.executable, "-c", LEAPING_CLOCK, str(tmp_path / "leap")], tmp_path / "inner"
    inner.mkdir()
    options = ["--mode", "observe", "--port", 0, "--", *plain_server(tmp_path)]
    process, address = listening(proxy_command(inner, READ, *options, launcher=launcher))
    processes.append(process)
    wire = start(server=[address], meta=MODERN, launcher=launcher)
    wire.send(wire.tool("end_turn", until="go"))
    eventually(lambda: wire.heard("until"))
    wire.release("leap")
    assert text(wire.call("work", say="meanwhile")) == "meanwhile"
    wire.release()
    assert text(wire.read()).startswith("Turn 1 -> 2")
