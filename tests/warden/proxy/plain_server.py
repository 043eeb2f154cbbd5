"""A small MCP server on stdio with no SDK, so that it starts at once and can misbehave. It logs all that it hears."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

FOLDER = Path(sys.argv[1])
LOOKS = {"annotations": {"readOnlyHint": True}}
SCHEMA = {"type": "object", "properties": {"turn": {"type": "integer"}}, "required": ["turn"]}
PAGES = {
    None: ([{"name": "end_turn", "outputSchema": SCHEMA}, {"name": "work"}], "page two"),
    "page two": ([{"name": "get_victory_progress", **LOOKS}, {"name": "get_game_overview", **LOOKS}], "page three"),
    "page three": ([{"name": "attack", "annotations": {"readOnlyHint": False}}], None),
}

lock = threading.Lock()


def send(message):
    with lock:
        sys.stdout.buffer.write(message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n")
        sys.stdout.buffer.flush()


def call(id, name, arguments):
    """Any tool does what its arguments say."""
    for line in arguments.get("first", ()):
        send(line.encode() + b"\n")
    sys.stderr.write("x" * arguments.get("stderr", 0))
    while "until" in arguments and not (FOLDER / arguments["until"]).exists():
        time.sleep(0.01)
    if "exit" in arguments:
        os._exit(arguments["exit"])
    text = arguments.get("say", "") + "x" * arguments.get("size", 0)
    if name == "end_turn" and not text:
        turn = sum('"end_turn"' in line for line in (FOLDER / "heard").read_text("utf-8").splitlines())
        text = f"Turn {turn} -> {turn + 1} | Score: 5"
    reply = arguments.get("reply") or {"result": {"content": [{"type": "text", "text": text}]}}
    send({"jsonrpc": "2.0", "id": id, **reply})


if "stubborn" in sys.argv:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    grandchild = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    (FOLDER / "pids").write_text(f"{os.getpid()} {grandchild.pid}")

with (FOLDER / "heard").open("ab", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        message = json.loads(line)
        id, method, params = message.get("id"), message.get("method"), message.get("params", {})
        if method == "tools/call":
            threading.Thread(target=call, args=(id, params["name"], params.get("arguments", {})), daemon=True).start()
        elif method == "tools/list":
            tools, cursor = PAGES[params.get("cursor")]
            tools = [{"inputSchema": {"type": "object"}} | tool for tool in tools]
            send({"jsonrpc": "2.0", "id": id, "result": {"tools": tools} | ({"nextCursor": cursor} if cursor else {})})
        elif method and id is not None:
            send({"jsonrpc": "2.0", "id": id, "result": params.get("result", {"protocolVersion": "2025-11-25"})})
time.sleep(120 if "stubborn" in sys.argv else 0.05)
