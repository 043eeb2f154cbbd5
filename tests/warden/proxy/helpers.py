"""A client that speaks raw JSON-RPC to a proxy, and ways to start one."""

import json
import re
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

from tests.helpers import LONGGAME

HERE = Path(__file__).parent
MODERN = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
COUNTED = 'gate = "end_turn"\n[[obligation]]\nlook = "get_victory_progress"\nevery = 2\n'
READ = (
    COUNTED
    + """
[[obligation]]
name = "threat"
look = "get_victory_progress"
after = "THREAT"

[[obligation]]
close = true

[turn]
end_turn = 'Turn \\d+ -> (\\d+)'
get_game_overview = '^Turn (\\d+)'
"""
)


def proxy_command(folder, rules, *options, launcher=LONGGAME):
    (folder / "rules.toml").write_text(rules)
    files = ["--rules", folder / "rules.toml", "--ledger", folder / "ledger.jsonl", "--key", folder / "key"]
    return [*launcher, "warden", "proxy", *map(str, [*files, *options])]


def plain_server(folder, *options):
    return [sys.executable, "-S", str(HERE / "plain_server.py"), str(folder), *options]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def text(reply):
    return "\n".join(block["text"] for block in reply["result"]["content"])


def is_blocked(reply):
    return "BLOCKED by Warden" in text(reply) and reply["result"]["isError"]


def listening(command):
    """Start a proxy with --port 0. Returns its process and its address."""
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    for line in process.stderr:
        if found := re.search(r"listening at (\S+)", line):
            return process, found[1]
    raise AssertionError("The proxy did not start.")


class Wire:
    def __init__(self, folder, command, meta=None):
        self.folder, self.meta, self.ledger = folder, meta, folder / "ledger.jsonl"
        with (folder / "stderr").open("ab") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        self._ids = count(1)

    def request(self, method, **params):
        params |= {"_meta": self.meta} if self.meta else {}
        return {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}

    def tool(self, name, /, **arguments):
        return self.request("tools/call", name=name, arguments=arguments)

    def send(self, *messages):
        lines = (message if isinstance(message, bytes) else json.dumps(message).encode() for message in messages)
        self.process.stdin.write(b"".join(line + b"\n" for line in lines))
        self.process.stdin.flush()

    def line(self):
        return self.process.stdout.readline().rstrip(b"\n")

    def read(self):
        return json.loads(self.line())

    def ask(self, message):
        self.send(message)
        return self.read()

    def call(self, name, /, **arguments):
        return self.ask(self.tool(name, **arguments))

    def cancel(self, request):
        self.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": request["id"]}})

    def release(self, name="go"):
        (self.folder / name).touch()

    def heard(self, word):
        """The lines that the server was sent which have the word."""
        log = self.folder / "heard"
        return [line for line in log.read_bytes().splitlines() if word.encode() in line] if log.exists() else []

    def close(self):
        self.process.stdin.close()
        return self.process.wait(60)
