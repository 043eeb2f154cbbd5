import asyncio
import json
import logging
import time
from urllib.parse import urlsplit

import httpx2
import pytest
from mcp import Client
from mcp.shared.exceptions import MCPError

import longgame
from longgame.core.tools import declare
from longgame.match.hosting import server
from longgame.match.hosting.wire import REQUEST_LIMIT, STATUS_KEY
from longgame.players import outside
from tests.match.hosting.helpers import ERAS, bids, hosting, text_of, until
from tests.toy.game import Bid, Look, Note

in_both_eras = pytest.mark.parametrize("era", ERAS)


def with_client(host, era, scenario, role="red"):
    async def run():
        async with Client(host.address(role), mode=era) as client:
            return await scenario(client)

    return asyncio.run(run())


def post(address, message, **headers):
    headers = {"Accept": "application/json, text/event-stream", **headers}
    return httpx2.post(address, json={"jsonrpc": "2.0", **message}, headers=headers, trust_env=False)


def bid_request(**arguments):
    return {"id": 1, "method": "tools/call", "params": {"name": "bid", "arguments": {"amount": 1, **arguments}}}


@pytest.mark.parametrize("era", ["legacy", "auto"])
def test_the_tools_are_the_games_own_and_the_rules_come_two_ways(path, era):
    async def look_around(client):
        return client.instructions, (await client.list_tools()).tools, await client.call_tool("read_rules")

    with hosting(path) as host:
        instructions, tools, rules = with_client(host, era, look_around)
    assert "Bid from 0 to 9. You are red." in instructions and instructions == text_of(rules)
    assert [tool.name for tool in tools[:2]] == ["wait_for_turn", "read_rules"]
    assert [
        (tool.name, tool.description, tool.input_schema, tool.annotations.read_only_hint) for tool in tools[2:]
    ] == [(tool.name, tool.description, tool.parameters, tool.read_only) for tool in map(declare, (Bid, Look, Note))]


@in_both_eras
def test_a_client_plays_to_the_end_and_no_token_is_kept(path, era, caplog):
    async def play(client):
        moves = [{"amount": 99}, {"Amount": "1"}, {"amount": 2}]
        return [await client.call_tool("wait_for_turn"), *[await client.call_tool("bid", move) for move in moves]]

    for logger in ("uvicorn", "mcp.server"):
        caplog.set_level(logging.DEBUG, logger)
    with hosting(path, turns=2) as host:
        host.rival_bids(2)
        results = with_client(host, era, play)
    assert [result.is_error for result in results] == [False, True, False, False]
    assert text_of(results[1]) == "Bid from 0 to 9."
    assert "GAME OVER" in text_of(results[-1]) and results[-1].meta[STATUS_KEY] == "finished"
    assert bids(path) == [1, 2] and longgame.verify(path).ok

    token = host.address().rpartition("/")[2]
    assert caplog.text and token not in caplog.text
    assert not any(token.encode() in file.read_bytes() for file in path.iterdir())


@in_both_eras
def test_a_long_wait_sends_progress_and_then_says_to_call_again(path, era, monkeypatch):
    monkeypatch.setattr(server, "PROGRESS_SECONDS", 0.03)
    monkeypatch.setattr(outside, "WAIT_SECONDS", 0.3)
    beats = []

    async def note(progress, total, message):
        beats.append(progress)

    with hosting(path) as host:
        result = with_client(host, era, lambda client: client.call_tool("bid", {"amount": 1}, progress_callback=note))
    assert beats[:2] == [1, 2]
    assert not result.is_error and "not your turn yet" in text_of(result)


@in_both_eras
def test_a_retry_after_a_time_out_is_not_played_in_the_next_decision(path, era):
    async def retry(client):
        await client.call_tool("wait_for_turn")
        with pytest.raises(MCPError):
            await client.call_tool("bid", {"amount": 1}, read_timeout_seconds=0.3)
        host.rival_bids()
        await asyncio.sleep(0.3)
        return await client.call_tool("bid", {"amount": 1})

    with hosting(path) as host:
        result = with_client(host, era, retry)
    assert result.is_error and "Turn 2" in text_of(result)
    assert bids(path) == [1]


def test_a_caller_that_hangs_up_is_handed_no_brief(path):
    with hosting(path) as host:
        headers = {"Accept": "application/json, text/event-stream"}
        body = {"jsonrpc": "2.0", **bid_request()}
        with httpx2.stream("POST", host.address(), json=body, headers=headers, trust_env=False):
            until(lambda: bids(path))
        host.rival_bids()
        time.sleep(0.3)
        assert '"isError":true' in post(host.address(), bid_request()).text
    assert bids(path) == [1]


def test_a_cancellation_that_crosses_the_reply_takes_the_brief_back(path):
    with hosting(path) as host:
        host.rival_bids()
        assert "Turn 2" in post(host.address(), bid_request()).text
        post(host.address(), {"method": "notifications/cancelled", "params": {"requestId": 1}})
        assert '"isError":true' in post(host.address(), bid_request()).text
    assert bids(path) == [1]


@in_both_eras
def test_calls_in_parallel_make_one_decision(path, era, monkeypatch):
    monkeypatch.setattr(outside, "SETTLE_SECONDS", 0.3)

    async def all_at_once(client):
        await client.call_tool("wait_for_turn")
        return await asyncio.gather(*(client.call_tool("bid", {"amount": 1}) for _ in range(3)))

    with hosting(path) as host:
        host.rival_bids(3)
        results = with_client(host, era, all_at_once)
    assert sorted(result.is_error for result in results) == [False, True, True]
    assert bids(path) == [1]


def test_a_client_that_connects_anew_for_each_call_can_play_from_full_briefs(path):
    with hosting(path, chapter=9) as host:
        host.rival_bids(2)
        results = [with_client(host, "legacy", lambda client: client.call_tool("bid", {"amount": 1})) for _ in "ab"]
    assert all("Your bonus" in text_of(result) for result in results)
    assert bids(path) == [1, 1]


def test_a_waiting_call_hears_of_a_pause_before_the_server_closes(path):
    async def wait(client):
        # Otherwise the SDK asks for the list after its first result, when the server may be gone.
        await client.list_tools()
        move = asyncio.ensure_future(client.call_tool("bid", {"amount": 1}))
        await asyncio.to_thread(until, lambda: bids(path))
        host.pause()
        return await move

    with hosting(path) as host:
        result = with_client(host, "legacy", wait)
    assert result.meta[STATUS_KEY] == "paused" and text_of(result).startswith("You bid 1.")


def test_seats_share_a_port_and_each_token_opens_its_own(path):
    with hosting(path, seats=["red=mcp", "green=mcp"]) as host:
        red, green = urlsplit(host.address("red")), urlsplit(host.address("green"))
        assert red.hostname == "127.0.0.1" and red.port == green.port and red.path != green.path
        for role in ("red", "green"):
            rules = with_client(host, "auto", lambda client: client.call_tool("read_rules"), role)
            assert f"You are {role}." in text_of(rules)
    with pytest.raises(httpx2.ConnectError):
        post(red.geturl(), bid_request())


def test_requests_that_do_not_belong_are_refused_and_play_nothing(path):
    with hosting(path) as host:
        address = host.address()
        base = address.rpartition("/")[0]
        for wrong in (address[:-1], address + "x", base, f"{base}/é", f"{address}/more"):
            response = post(wrong, bid_request())
            assert (response.status_code, response.text) == (404, "Not found")
        for target in (address, base):
            assert post(target, bid_request(), Host="example.com").status_code == 421
            assert post(target, bid_request(), Origin="http://example.com").status_code == 403
            assert post(target, bid_request(), Origin="http://127.0.0.1:1").status_code == 403
        assert post(address, bid_request(padding="x" * REQUEST_LIMIT)).status_code == 413
        own = f"localhost:{urlsplit(address).port}"
        listing = post(address + "/", {"id": 1, "method": "tools/list"}, Host=own, Origin=f"http://{own}")
        assert json.loads(listing.text.partition("data:")[2])["result"]["tools"]
    assert bids(path) == []
