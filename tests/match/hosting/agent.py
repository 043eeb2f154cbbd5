"""An agent program that plays Brink by calling. `python agent.py N` leaves with status 7 after N moves."""

import json
import os
import sys
import urllib.request


def call(tool, **arguments):
    request = urllib.request.Request(
        os.environ["LONGGAME_SEAT_URL"],
        json.dumps(
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        ).encode(),
        {"content-type": "application/json", "accept": "application/json, text/event-stream"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        result = json.loads(response.read().decode().rpartition("data:")[2])["result"]
    return result["content"][0]["text"], result["_meta"]["longgame/status"]


moves = int(sys.argv[1]) if sys.argv[1:] else -1
text, status = call("wait_for_turn")
while status not in ("finished", "paused"):
    if status == "waiting":
        text, status = call("wait_for_turn")
    elif not moves:
        sys.exit(7)
    else:
        moves -= 1
        legal = text.rpartition("Legal:")[2]
        action = "call" if "check (" in legal or "call (" in legal else "raise"
        text, status = call("respond", action="hold") if "respond" in legal else call("act", action=action)
print("Goodbye from", os.environ["LONGGAME_SEAT_URL"], os.environ.get("MY_API_KEY"))
