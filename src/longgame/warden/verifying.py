"""Checks a ledger, and says what that does and does not prove."""

import re
from dataclasses import dataclass
from pathlib import Path

from longgame.core.errors import BadInput
from longgame.core.files import read_text
from longgame.core.paths import user_path
from longgame.core.text import counted
from longgame.record.chain import Damaged, is_torn
from longgame.warden.ledger import Reading

_HEX = re.compile("[0-9a-f]{64}")
_HEX_FILE_LIMIT = 1000


@dataclass(frozen=True)
class Finding:
    """`line` is the first bad one. `head` is the last good hash, and `key` the public key that the ledger names."""

    ok: bool
    message: str
    line: int | None
    proved: list[str]
    not_proved: list[str]
    lines: int
    verdicts: int
    blocked: int
    sealed: bool
    head: str
    key: str | None
    rulesets: list[str]


def verify_ledger(path: str | Path, key: str | Path | None = None, head: str | None = None) -> Finding:
    """`key` and `head` come from outside the ledger, each as hex or as a file of it. Raises `BadInput`."""
    file = user_path(path)
    if not file.is_file():
        raise BadInput(f"{file} is not a ledger's file." + " For a match, use `longgame verify`." * file.is_dir())
    key, head = _read_hex("public key", key), _read_hex("head", head)
    reading, anchor, line, problem = Reading(), None, None, None
    try:
        for _ in reading.read(file):
            if head in (reading.end.head.decode(), reading.ended and reading.ended.head.decode()) and head:
                anchor = reading.end.lines
    except Damaged as damage:
        line, problem = damage.line, str(damage)
    torn = is_torn(file, reading.last)
    sealed = not torn and reading.ended is not None
    problem = problem or _problem_with_anchors(reading, sealed, key, head, anchor)
    proved, not_proved = ([], []) if problem else _account(reading, sealed, torn, key, anchor)
    summary = "The ledger is the one that was vouched for." if key or head else "The ledger agrees with itself."
    return Finding(
        ok=problem is None,
        message=problem or summary,
        line=line,
        proved=proved,
        not_proved=not_proved,
        lines=reading.last.lines,
        verdicts=reading.verdicts,
        blocked=reading.blocked,
        sealed=sealed,
        head=reading.end.head.decode(),
        key=reading.runs[0].key if reading.runs else None,
        rulesets=list(dict.fromkeys(run.rules.hash for run in reading.runs)),
    )


def _read_hex(what: str, given: str | Path | None) -> str | None:
    if given is None:
        return None
    text = str(given).strip()
    if not _HEX.fullmatch(text.lower()) and len(text) < 256 and user_path(text).is_file():
        text = read_text(text, what, _HEX_FILE_LIMIT).strip()
    if not _HEX.fullmatch(text.lower()):
        raise BadInput(f"The {what} must be 64 hexadecimal digits, or a file that holds only those.")
    return text.lower()


def _problem_with_anchors(
    reading: Reading, sealed: bool, key: str | None, head: str | None, anchor: int | None
) -> str | None:
    if head and anchor is None:
        return "No line has the published head: the ledger's tail was cut, or its chain was rewritten."
    if key and key != reading.runs[0].key:
        return "The ledger names another key than the one given: it was rewritten, or is not from that proxy."
    if key and not sealed and anchor != reading.end.lines:
        return (
            "The ledger does not end with its closing seal: its tail was cut or rewritten, or its proxy was killed "
            "or is still running. A proxy seals its ledger when it stops."
        )
    return None


def _account(
    reading: Reading, sealed: bool, torn: bool, key: str | None, anchor: int | None
) -> tuple[list[str], list[str]]:
    lines, judged = reading.end.lines, reading.verdicts - reading.unjudged
    proved = [
        f"The chain of {counted(reading.last.lines, 'line')} is intact.",
        f"The rules give each of {counted(judged, 'verdict')} from the facts before it.",
    ]
    not_proved = []
    if signed := key and reading.sealed:
        proved.append("The holder of the key sealed all of it.")
    if anchor:
        proved.append(f"Lines 1 to {anchor} are those of the published head.")
    if not (key or anchor):
        not_proved.append(
            "That it is whole and the original. Anyone can cut a tail or rewrite a chain and seal it with a key of "
            "their own: give --key or --head, from a source that you trust."
        )
    elif not anchor:
        not_proved.append("That it is not an older copy, or that the key's holder did not rewrite it: give --head.")
    elif anchor < lines:
        doubt = "were not cut or rewritten by the key's holder" if signed else "are whole and the original"
        not_proved.append(f"That the lines after {anchor} {doubt}.")
    if not sealed:
        cut = " Its last line is cut short." * torn
        not_proved.append(f"That it ends here. It has no closing seal, as after a cut, a kill or during a run.{cut}")
    if reading.unsealed_runs:
        runs = counted(reading.unsealed_runs, "run")
        not_proved.append(f"That nothing changed between two runs: {runs} left no seal for the next to check.")
    if reading.unjudged:
        not_proved.append(f"{counted(reading.unjudged, 'verdict')} by a later version of the warden.")
    not_proved.append("That the facts are true, that the agent read what it looked at, or that it had no other way in.")
    return proved, not_proved
