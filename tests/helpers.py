"""What tests of whole matches share."""

import json
import subprocess
import sys
from hashlib import sha256

from longgame.record.chain import Position, chain, read_groups
from tests.wire import call

LONGGAME = [sys.executable, "-m", "longgame"]


def run(*arguments, **options):
    return subprocess.run([*LONGGAME, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def of_kind(match, kind, role=None):
    return [entry for entry in match.entries(role) if isinstance(entry, kind)]


def brink_move(request):
    """A legal Brink move that depends on the whole conversation, so that any difference in it changes the game."""
    mark = sha256(request.text.encode()).hexdigest()[:8]
    brief = next(message.text for message in reversed(request.messages) if "Legal:" in message.text)
    legal = brief.rpartition("Legal:")[2]
    if "respond" in legal:
        return call("respond", action="hold")
    action = "call" if "check (" in legal or "call (" in legal else "raise"
    return call("act", action=action, broadcast=f"We say {mark}.", diary=f"Note {mark}.")


def rewrite(match, change):
    """Edit a record's entries and chain them anew, as a careful forger would. `change` edits a list of dicts."""
    record = match.path / "record.jsonl"
    entries = [json.loads(line) for lines, _ in read_groups(record) for line in lines]
    change(entries)
    groups = [[]]
    for entry in entries:
        more = entry.pop("more", False)
        entry.pop("hash", None)
        groups[-1].append(json.dumps(entry, separators=(",", ":")).encode())
        if not more:
            groups.append([])
    written, end = b"", Position()
    for group in filter(None, groups):
        added, end = chain(group, end)
        written += added
    record.write_bytes(written + b"\n")
