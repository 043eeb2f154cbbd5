"""`longgame mcp`, `longgame call` and a person's seat, as real processes."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from mcp import Client, StdioServerParameters

import longgame
from longgame.core.errors import BadInput
from longgame.match.hosting.client import SeatClient
from longgame.match.hosting.wire import REQUEST_LIMIT
from tests.match.hosting.helpers import bids, text_of, until
from tests.wire.script import call
from tests.wire.server import ModelServer

LONGGAME = [sys.executable, "-m", "longgame"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")


@pytest.fixture(autouse=True)
def home(toy, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(*arguments):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen([*LONGGAME, *arguments], encoding="utf-8", **pipes))
            stack.callback(process.kill)
            return process

        yield start


def run(*arguments, typed=""):
    return subprocess.run([*LONGGAME, *arguments], input=typed, capture_output=True, encoding="utf-8", timeout=60)


def send(server, method, params=None):
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    request = {"method": method, "params": {**(params or {}), "_meta": meta}, "jsonrpc": "2.0", "id": 7}
    print(json.dumps(request), file=server.stdin, flush=True)


def receive(server):
    return json.loads(server.stdout.readline())


def ask(server, tool, **arguments):
    send(server, "tools/call", {"name": tool, "arguments": arguments})
    result = receive(server)["result"]
    return result["content"][0]["text"], result["isError"]


def test_the_sdk_client_plays_across_restarts_in_both_eras(home):
    def session(era, *calls):
        async def play():
            command = [*LONGGAME, "mcp", "toy", "--as", "green", "--set", "turns=2"]
            server = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
            async with Client(server, mode=era) as client:
                assert "You are green." in client.instructions
                return [text_of(await client.call_tool(tool, arguments)) for tool, arguments in calls]

        return asyncio.run(play())

    wait = ("wait_for_turn", {})
    assert "Turn 2" in session("legacy", wait, ("bid", {"amount": 1}))[1]
    (folder,) = (home / ".longgame" / "matches").iterdir()
    assert longgame.load(folder).reason == "The client went away."

    brief, end, after = session("auto", wait, ("bid", {"amount": 2}), wait)
    assert "Your bonus" in brief and "Turn 2" in brief and "GAME OVER" in end and "GAME OVER" in after
    assert bids(folder, "green") == [1, 2] and longgame.verify(folder).ok

    retry, fresh = session("legacy", ("bid", {"amount": 2}), wait)
    assert "not carried out" in retry and "a new one" in fresh and "Turn 1" in fresh


def test_a_client_that_only_looks_leaves_nothing_behind(start, home):
    server = start("mcp", "toy")
    assert "Bid from 0 to 9" in ask(server, "read_rules")[0]
    send(server, "tools/call", {"name": "bid", "arguments": {"id": 1, "padding": "x" * REQUEST_LIMIT}})
    assert (refusal := receive(server))["id"] == 7 and "limit" in refusal["error"]["message"]
    print("not JSON", file=server.stdin)
    send(server, "tools/list")
    output, log = server.communicate(timeout=20)
    assert len(json.loads(output)["result"]["tools"]) == 5
    assert (server.returncode, log, list(home.iterdir())) == (0, "", [])


def test_a_second_copy_waits_its_turn_and_goes_on_after_the_first_is_killed(start, home):
    first, second = (start("mcp", "toy", "--out", "match", "--set", "turns=2", "--json") for _ in range(2))
    assert not ask(first, "bid", amount=1)[1]
    text, refused = ask(second, "wait_for_turn")
    assert refused and "Another copy" in text and str(home) not in text
    first.kill()
    first.wait()

    text, refused = ask(second, "bid", amount=1)
    assert refused and "Turn 2" in text
    assert "GAME OVER" in ask(second, "bid", amount=2)[0]
    output, log = second.communicate(timeout=20)
    assert (second.returncode, output) == (0, "")
    assert '"status": "finished"' in log and "thinking of" not in log
    assert bids("match") == [1, 2] and longgame.verify("match").ok

    third = start("mcp", "toy", "--out", "match", "--set", "turns=2")
    text, refused = ask(third, "bid", amount=3)
    assert refused and "GAME OVER" in text


@posix_only
def test_a_model_rival_is_not_asked_until_the_client_calls_and_sigterm_pauses(start):
    with ModelServer(lambda request: call("bid", amount=1).but(delay=0.5)) as model:
        server = start("mcp", "toy", "--seat", model.player(), "--out", "match")
        ask(server, "read_rules")
        assert model.visits == []
        send(server, "tools/call", {"name": "wait_for_turn"})
        while "Turn 1" not in json.dumps(receive(server)):
            send(server, "tools/call", {"name": "wait_for_turn"})
        until(lambda: model.requests)
        server.send_signal(signal.SIGTERM)
        assert server.wait(20) == 3
    assert longgame.load("match").usage.replies >= 1
    assert "Traceback" not in server.stderr.read()


def test_bad_options_fail_at_once():
    result = run("mcp", "toy", "--as", "bleu")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: Unknown role 'bleu'. Did you mean blue?")


def test_a_shell_plays_a_hosted_seat(start):
    host = start("play", "toy", "--seat", "mcp", "--set", "turns=2", "--out", "match", "--json")
    address = next(found[0] for line in host.stderr if (found := re.search(r"http://\S+", line)))

    welcome = run("call", address)
    assert welcome.returncode == 0
    assert all(part in welcome.stdout for part in ("read_rules", "amount (integer; required)", "Turn 1. Call bid."))
    refused = run("call", address, "bid", "amount=10")
    assert (refused.returncode, refused.stdout) == (1, "Bid from 0 to 9.\n")

    together = [start("call", address, "bid", "amount=1") for _ in range(2)]
    assert sorted(process.wait(30) for process in together) == [0, 1]
    assert json.loads(run("call", address, "bid", "amount=2", "--json").stdout)["status"] == "finished"
    assert json.loads(host.communicate(timeout=20)[0])["status"] == "finished"
    assert bids("match") == [1, 2]

    gone = run("call", address, "wait_for_turn")
    assert gone.returncode == 2 and "ended or paused" in gone.stderr and address[-20:] not in gone.stderr


def test_a_persons_moves_can_be_piped_in_and_json_stays_one_object():
    typed = "\ufeff4\r\n" + "x" * 50_000 + "\nbid 5"
    result = run("play", "toy", "--seat", "human", "--out", "match", "--json", typed=typed)
    assert (result.returncode, json.loads(result.stdout)["reason"]) == (3, "The input of red ended.")
    assert "Turn 3. Call bid." in result.stderr and "20,000 characters" in result.stderr
    assert bids("match") == [4, 5]


@posix_only
def test_an_interrupt_in_the_middle_of_a_line_pauses_and_restores_the_terminal():
    import pty
    import termios

    keyboard, terminal = pty.openpty()
    modes = termios.tcgetattr(terminal)
    command = [*LONGGAME, "play", "toy", "--seat", "human", "--out", "match"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as person:
        try:
            for keys in (b"2\r", b"unfinished"):
                screen = b""
                while b"red> " not in screen.rpartition(b"Your turn")[2] or b"Your turn" not in screen:
                    screen += os.read(keyboard, 4096)
                os.write(keyboard, keys)
            person.send_signal(signal.SIGTERM)
            assert person.wait(10) == 3
            assert termios.tcgetattr(terminal) == modes
        finally:
            person.kill()
            os.close(keyboard)
            os.close(terminal)
    assert bids("match") == [2]


def test_an_answer_that_is_nested_too_deeply_is_no_seats(monkeypatch):
    monkeypatch.setattr(SeatClient, "_post", lambda *request: b"[" * 100_000)
    with pytest.raises(BadInput, match="did not answer as a seat does"):
        SeatClient("http://127.0.0.1:1/seat/token").tools()
