"""What the warden's proxy adds to a call, beside FastMCP's proxy, and how long it takes to start.

    python benchmarks/warden_proxy.py --peer PYTHON [--calls 100000]

PYTHON is an interpreter that has `fastmcp`. One raw client makes one call at a time over stdio to a server that answers
at once, directly and through each proxy, in alternating blocks. Exits with 1 if a goal is missed.
"""

import argparse
import json
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

SERVER = """
import json, sys
tools = [{"name": name, "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": name == "look"}}
         for name in ("work", "look", "end_turn")]
hello = {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": {"name": "b", "version": "1"}}
turn = 1
for line in sys.stdin:
    message = json.loads(line)
    if "id" not in message:
        continue
    reply = {"error": {"code": -32601, "message": "Method not found"}}
    if message["method"] == "tools/call":
        turn += message["params"]["name"] == "end_turn"
        reply = {"result": {"content": [{"type": "text", "text": f"Turn {turn - 1} -> {turn}" + " all is well" * 40}]}}
    elif message["method"] in ("initialize", "tools/list", "ping"):
        reply = {"result": {"initialize": hello, "tools/list": {"tools": tools}, "ping": {}}[message["method"]]}
    print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
"""

RULES = r"""
gate = "end_turn"
turn = { end_turn = 'Turn \d+ -> (\d+)' }
obligation = [
    { look = "look", every = 20, when = "turn > 1" },
    { look = "look", after = 'VICTORY (THREAT|IMMINENT)' },
    { close = true },
]
"""

# One connection to the server for all calls, which is FastMCP's quickest arrangement.
PEER = """
import asyncio, sys
from fastmcp import Client
from fastmcp.client.transports import StdioTransport
from fastmcp.server import create_proxy

async def main():
    async with Client(StdioTransport(sys.argv[1], sys.argv[2:])) as client:
        await create_proxy(client).run_async(transport="stdio", show_banner=False, log_level="ERROR")

asyncio.run(main())
"""

TURN = ["look", *["work"] * 8, "end_turn"]
BLOCK = 200
STARTS = 9


class Connection:
    def __init__(self, command):
        began, pipe = time.perf_counter(), subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.ids, self.times = count(1), []
        client = {"name": "bench", "version": "1"}
        self.ask("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
        self.start = time.perf_counter() - began
        self.process.stdin.write(b'{"jsonrpc":"2.0","method":"notifications/initialized"}\n')
        self.ask("tools/list", {})

    def ask(self, method, params):
        line = json.dumps({"jsonrpc": "2.0", "id": next(self.ids), "method": method, "params": params}).encode() + b"\n"
        began = time.perf_counter()
        self.process.stdin.write(line)
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        took = time.perf_counter() - began
        assert not json.loads(reply)["result"].get("isError"), reply
        return took * 1000

    def work(self, calls):
        self.times += [self.ask("tools/call", {"name": TURN[n % len(TURN)], "arguments": {}}) for n in range(calls)]

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status")
        return int(status.read_text().partition("VmRSS:")[2].split()[0]) / 1024 if status.exists() else float("nan")

    def close(self):
        self.process.stdin.close()
        self.process.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", required=True, metavar="PYTHON")
    parser.add_argument("--calls", type=int, default=100_000, help="through the warden, for the test of flatness")
    parser.add_argument("--compared", type=int, default=4000, help="through each, for the comparison")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, text in (("server.py", SERVER), ("peer.py", PEER), ("rules.toml", RULES)):
            (folder / name).write_text(text)
        server = [sys.executable, str(folder / "server.py")]

        def warden(ledger):
            files = ["--rules", folder / "rules.toml", "--ledger", folder / ledger, "--key", folder / "key"]
            return Connection([sys.executable, "-m", "longgame", "warden", "proxy", *files, "--", *server])

        starts = []
        for _ in range(STARTS):
            starts.append((connection := warden("starts.jsonl")).start)
            connection.close()

        direct, ours = Connection(server), warden("compared.jsonl")
        peer = Connection([options.peer, str(folder / "peer.py"), *server])
        for _ in range(options.compared // BLOCK):
            for connection in (direct, ours, peer):
                connection.work(BLOCK)
        for connection in (direct, ours, peer):
            connection.close()

        long, tenths = warden("long.jsonl"), []
        for _ in range(10):
            long.work(options.calls // 100 * 10)
            tenths.append((median(long.times), long.megabytes()))
            long.times = []
        long.close()
        size = (folder / "long.jsonl").stat().st_size / 1e6
        again = warden("long.jsonl")
        again.close()

    def added(connection, part=slice(None)):
        return median(connection.times[part]) - median(direct.times[part])

    gates = slice(len(TURN) - 1, None, len(TURN))
    ratio, drift = added(ours) / added(peer), tenths[-1][0] / tenths[0][0]
    print(f"direct         {median(direct.times):.3f} ms a call")
    print(f"warden         adds {added(ours):.3f} ms, and {added(ours, gates):.3f} ms to a gate call")
    print(f"FastMCP        adds {added(peer):.3f} ms")
    print(f"ratio          {ratio:.3f} (goal: 0.2 at most)")
    print(f"by tenths of {options.calls:,} calls, ms: " + " ".join(f"{ms:.3f}" for ms, _ in tenths))
    print(f"last to first  {drift:.2f} (goal: 1.25 at most); memory {tenths[0][1]:.0f} to {tenths[-1][1]:.0f} MB")
    print(
        f"start          {median(starts):.3f} s to the server's first reply (goal: under 0.4); FastMCP {peer.start:.2f}"
    )
    print(f"restart        {again.start:.3f} s on that ledger of {size:.1f} MB")
    sys.exit(0 if ratio <= 0.2 and drift <= 1.25 and median(starts) < 0.4 else 1)


if __name__ == "__main__":
    main()
