"""The official client, through every pairing of transports and in both eras."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters, types

from longgame.warden.verifying import verify_ledger
from tests.warden.proxy.helpers import COUNTED, HERE, MODERN, listening, plain_server, proxy_command

SDK_SERVER = [sys.executable, str(HERE / "sdk_server.py")]
EXAMPLES = Path(__file__).parents[3] / "examples" / "warden"


def on_stdio(command):
    return StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))


@pytest.fixture
def proxied(tmp_path, processes):
    """What a client connects to, for a proxy on that front."""

    def go(front, rules, server):
        if front == "stdio":
            return on_stdio(proxy_command(tmp_path, rules, "--", *server))
        process, address = listening(proxy_command(tmp_path, rules, "--port", 0, "--", *server))
        processes.append(process)
        return address

    return go


@pytest.fixture(scope="module")
def sdk_address():
    with subprocess.Popen([*SDK_SERVER, "http"], stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()
        process.kill()


@pytest.mark.parametrize("era", ["legacy", "auto"])
@pytest.mark.parametrize("back", ["stdio", "http"])
@pytest.mark.parametrize("front", ["stdio", "http"])
def test_a_server_on_the_sdk(proxied, sdk_address, tmp_path, front, back, era):
    async def cancellations(client):
        return (await client.call_tool("cancelled")).structured_content["result"]

    async def use(target):
        async with Client(target, mode=era) as client:
            assert (client.protocol_version == "2026-07-28") == (era == "auto")
            assert "commit" in [tool.name for tool in (await client.list_tools()).tools]
            results = await asyncio.gather(*(client.call_tool("end_turn") for _ in range(3)))
            assert sorted(result.is_error for result in results) == [False, False, True]
            assert "BLOCKED by Warden" in (await client.call_tool("end_turn")).content[0].text
            assert "Zürich" in (await client.call_tool("get_victory_progress", {"region": "Zürich"})).content[0].text
            assert (await client.call_tool("end_turn")).structured_content == {"ended": True}
            assert not (await client.call_tool("commit", {"text": "Win", "due_turn": 9})).is_error

            steps, before = asyncio.Queue(), await cancellations(client)

            async def progress(done, total, message):
                steps.put_nowait(done)

            slow = asyncio.create_task(client.call_tool("work", {"seconds": 600}, progress_callback=progress))
            assert [await steps.get(), await steps.get()] == [0, 1]
            slow.cancel()
            with suppress(asyncio.CancelledError):
                await slow
            while await cancellations(client) == before:
                await asyncio.sleep(0.02)

            if era == "auto":
                async with client.listen(tools_list_changed=True) as changes:
                    await client.call_tool("announce")
                    assert await anext(aiter(changes))

    asyncio.run(use(proxied(front, COUNTED, [sdk_address] if back == "http" else SDK_SERVER)))
    assert verify_ledger(tmp_path / "ledger.jsonl").blocked == 2


def test_over_http_all_clients_share_the_gate_and_keep_their_own_replies(proxied, tmp_path):
    address = proxied("http", COUNTED, plain_server(tmp_path))

    async def use():
        async with httpx2.AsyncClient(trust_env=False, timeout=60) as http:

            async def call(name, headers=None, **arguments):
                params = {"name": name, "arguments": arguments, "_meta": MODERN}
                stated = {"mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call"} | (headers or {})
                body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
                return await http.post(address, json=body, headers=stated)

            replies = [reply.json() for reply in await asyncio.gather(*(call("work", say=word) for word in "abc"))]
            assert [(reply["id"], reply["result"]["content"][0]["text"]) for reply in replies] == [
                (1, w) for w in "abc"
            ]
            assert len((await call("work", size=20 << 20, padding="y" * (20 << 20))).content) > 20 << 20
            assert (await call("work", {"origin": "https://example.com"})).status_code == 403
            assert (await call("work", {"host": "example.com"})).status_code == 403
            assert (await call("end_turn", {"mcp-method": "ping"})).status_code == 400
            assert "BLOCKED" not in (await call("end_turn")).text

            hello = await http.post(address, json={"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}})
            session = {"mcp-session-id": hello.headers["mcp-session-id"]}
            batch = [
                {"jsonrpc": "2.0", "id": n, "method": "tools/call", "params": {"name": "end_turn"}} for n in (1, 2)
            ]
            assert (await http.post(address, json=batch, headers=session)).text.count("BLOCKED") == 1
            assert (await http.delete(address, headers=session)).status_code == 200
            assert (await http.post(address, json=batch, headers=session)).status_code == 404

    asyncio.run(use())


def test_a_server_that_cannot_be_reached_fails_each_call_and_is_not_named(start, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        wire = start(COUNTED, server=[f"http://127.0.0.1:{closed.getsockname()[1]}/token-123"])
        assert "cannot connect" in wire.call("work")["error"]["message"]
        assert "BLOCKED by Warden" in str(wire.call("end_turn"))
    wire.close()
    assert b"token-123" not in wire.ledger.read_bytes() + (tmp_path / "stderr").read_bytes()


def test_the_example_outside_games(proxied):
    async def use(target):
        async with Client(target) as client:
            looks = []
            for _ in range(11):
                reply = (await client.call_tool("upgrade_next_host")).content[0].text
                for tool in re.findall(r"Call `(\w+)`", reply):
                    looks.append((await client.call_tool(tool)).content[0].text)
            return looks

    target = proxied("stdio", (EXAMPLES / "rollout.toml").read_text(), [sys.executable, str(EXAMPLES / "rollout.py")])
    assert asyncio.run(use(target)) == ["0.1% of requests fail."] * 2 + ["db: connection pool exhausted"]


# The MCP project's own test server


@pytest.fixture(scope="module")
def everything():
    program = shutil.which("mcp-server-everything")
    if not program:
        reason = "npm's @modelcontextprotocol/server-everything is not on the PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return program


# Left out: the tool that fetches a URL, the one that prints the environment, and those that start timers.
TOOL_CALLS = {
    "echo": {"message": "héllo\n\u2028"},
    "get-sum": {"a": 1.5, "b": "wrong"},
    "get-tiny-image": {},
    "get-annotated-message": {"messageType": "error", "includeImage": True},
    "get-resource-links": {"count": 2},
    "get-resource-reference": {},
    "get-structured-content": {"location": "Chicago"},
    "get-roots-list": {},
    "trigger-long-running-operation": {"duration": 0.2, "steps": 2},
    "trigger-sampling-request": {"prompt": "Say hello"},
    "trigger-elicitation-request": {},
    "no-such-tool": {},
}
EVERYTHING_RULES = 'gate = "echo"\n[[obligation]]\nlook = "get-tiny-image"\nafter = "never said"'


async def tour(target):
    """All that a client sees of the server, with the times of day taken out."""
    seen, pushed, logged = [], [], asyncio.Event()

    async def sample(context, params):
        pushed.append(params)
        return types.CreateMessageResult(role="assistant", content=types.TextContent(text="Hello"), model="none")

    async def elicit(context, params):
        pushed.append(params)
        return types.ElicitResult(action="accept", content={"name": "Ada"})

    async def roots(context):
        return types.ListRootsResult(roots=[types.Root(uri="file:///project")])

    async def log(params):
        if "Roots updated" in str(params.data):
            logged.set()

    async def progress(done, total, message):
        if done < total:  # The last may come after the result, and is then dropped by the client.
            pushed.append((done, total))

    callbacks = {"sampling_callback": sample, "elicitation_callback": elicit, "list_roots_callback": roots}
    async with Client(target, logging_callback=log, **callbacks) as client:
        await logged.wait()
        seen += [client.protocol_version, client.server_info, client.server_capabilities, client.instructions]
        seen += [tool for tool in (await client.list_tools()).tools if tool.name not in ("commit", "dispose", "ledger")]
        seen += [await client.call_tool(*call, progress_callback=progress) for call in TOOL_CALLS.items()]
        resources = await client.list_resources()
        seen += [resources, await client.read_resource(resources.resources[0].uri)]
        seen += [await client.list_resource_templates(), await client.list_prompts()]
        seen.append(await client.get_prompt("args-prompt", {"city": "Oslo"}))
        prompt = types.PromptReference(name="completable-prompt")
        seen.append(await client.complete(prompt, {"name": "department", "value": "E"}))
        with pytest.raises(Exception, match="not found") as missing:
            await client.read_resource("demo://nothing")
    assert len(pushed) == 3
    return [
        re.sub(r"\d+:\d\d:\d\d(\W+[AP]M|\\u202f[AP]M)?", "", repr(item)) for item in (*seen, *pushed, missing.value)
    ]


@pytest.fixture(scope="module")
def direct_tour(everything):
    return asyncio.run(tour(on_stdio([everything])))


ON_LOOPBACK = """
const { prototype } = require("net").Server, { listen } = prototype;
prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => console.log(`http://127.0.0.1:${this.address().port}/mcp`));
};
"""
"""Left to itself, the server would listen on every interface."""


@pytest.mark.parametrize(("front", "back"), [("stdio", "stdio"), ("http", "stdio"), ("stdio", "http")])
def test_server_everything_is_the_same_through_it(proxied, everything, direct_tour, processes, tmp_path, front, back):
    server = [everything]
    if back == "http":
        (tmp_path / "loopback.cjs").write_text(ON_LOOPBACK)
        variables = os.environ | {"NODE_OPTIONS": "--require ./loopback.cjs"}
        command = [everything, "streamableHttp"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE, text=True))
        server = [next(line.strip() for line in processes[-1].stdout if line.startswith("http:"))]
    assert asyncio.run(tour(proxied(front, EVERYTHING_RULES, server))) == direct_tour
