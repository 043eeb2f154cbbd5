"""Writing a ledger, and what `warden verify` catches."""

import errno
import json
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame import BadInput
from longgame.record.chain import Position, chain, read_groups
from longgame.record.warding import Noted
from longgame.warden import writing
from longgame.warden.keys import Signer
from longgame.warden.ledger import END, SEAL
from longgame.warden.proxy.keeper import Keeper
from longgame.warden.rules import Offer
from longgame.warden.verifying import verify_ledger
from longgame.warden.writing import LedgerWriter
from tests.fuzzing import spoiled
from tests.helpers import run
from tests.warden.helpers import warding
from tests.warden.proxy.helpers import eventually

RULES = 'gate = "end"\nobligation = [{look = "see", every = 2}, {look = "see", after = "ALERT"}, {close = true}]'
FROZEN = Path(__file__).with_name("ledger_format_1.jsonl")
FROZEN_KEY = "af9d340eaa0fc543aee70dd8748ec6a95cb026df44243a859381b4e38deea167"


def write_run(path, signer, rules=RULES):
    """One run with every kind of entry. Returns its head."""
    ledger = LedgerWriter(path, warding(rules), signer)
    keeper = Keeper(warding(rules), ledger)
    keeper.warden.offers = {"see": Offer(True, {})}
    number = ledger.books.made + 1
    for step in ("commit", "end", "end", "end", "see", "dispose", "end"):
        arguments = {"commit": {"text": "Look", "due_turn": ledger.books.turn, "proof": "see"}}
        call = keeper.begin(step, (arguments | {"dispose": {"id": number, "outcome": "done"}}).get(step))
        if step in keeper.own_tools:
            assert not keeper.answer(call)[1]
        elif step == "end":
            keeper.enter(call, keeper.judge(call))
        keeper.hear(call, {}, "answered" if call.verdict or step == "see" else "failed")
    return ledger.close()


class Sample:
    def __init__(self, folder):
        self.signer, self.path, self.copy = Signer(folder / "key"), folder / "ledger", folder / "copy"
        self.key = self.signer.public
        self.heads = [write_run(self.path, self.signer) for _ in range(2)]
        self.lines = self.path.read_bytes().splitlines(keepends=True)

    def verify(self, lines, **anchors):
        self.copy.write_bytes(b"".join(lines))
        return verify_ledger(self.copy, **anchors)

    def rechained(self, change, signer=None):
        """The lines as a careful forger would leave them: chained anew, and sealed with their key or not at all."""
        entries = [json.loads(line) for line in self.lines]
        change(entries)
        written, end = b"", Position()
        for entry in entries:
            entry = {key: value for key, value in entry.items() if key not in ("hash", "more")}
            if entry["kind"] in ("sealed", "ended") and not signer:
                continue
            if signer:
                words = {"sealed": SEAL, "ended": END}.get(entry["kind"])
                entry |= {"signature": signer.sign(words + end.head)} if words else {}
                entry |= {"key": signer.public} if entry["kind"] == "opened" else {}
            added, end = chain([json.dumps(entry, separators=(",", ":")).encode()], end)
            written += added
        return [written + b"\n"]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return Sample(tmp_path_factory.mktemp("sample"))


def first(entries, **fields):
    return next(entry for entry in entries if fields.items() <= entry.items())


def test_what_is_proved_depends_on_what_is_given(sample):
    alone, keyed = sample.verify(sample.lines), sample.verify(sample.lines, key=sample.key)
    assert alone.ok and alone.sealed and (alone.verdicts, alone.blocked) == (8, 4)
    assert "Anyone can cut a tail" in alone.not_proved[0] and "give --head" in keyed.not_proved[0]
    assert len(sample.verify(sample.lines, head=sample.heads[1]).not_proved) == 1
    assert "lines after" in sample.verify(sample.lines, head=sample.heads[0]).not_proved[0]
    assert sample.verify([line.replace(b"\n", b"\r\n") for line in sample.lines], key=sample.key).ok


def test_any_line_that_is_dropped_moved_or_repeated_is_found(sample):
    lines = sample.lines
    for at in range(len(lines) - 1):
        assert sample.verify(lines[:at] + lines[at + 1 :]).line == at + 1
        assert sample.verify([*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]).line == at + 1
        assert sample.verify(lines[: at + 1] + lines[at:]).line == at + 2


@given(st.data())
def test_any_byte_that_is_changed_is_found(sample, data):
    whole = bytearray(b"".join(sample.lines))
    whole[data.draw(st.integers(0, len(whole) - 2))] ^= data.draw(st.integers(1, 255))
    assert not sample.verify([whole]).ok


def test_a_cut_tail_is_found_with_the_head_or_the_key(sample):
    for kept in range(1, len(sample.lines)):
        lines = sample.lines[:kept]
        assert sample.verify(lines).ok
        assert sample.verify(lines, head=sample.heads[1]).ok == (kept == len(sample.lines) - 1)
        assert not sample.verify(lines, key=sample.key).ok


def test_an_earlier_seal_cannot_be_passed_off_as_the_end(sample):
    lines = sample.lines[: 1 + next(at for at, line in enumerate(sample.lines) if b'"sealed"' in line)]
    end = list(read_groups(sample.path))[sum(b'"more"' not in line for line in lines) - 1][1]
    for signature in (json.loads(lines[-1])["signature"], json.loads(sample.lines[-1])["signature"]):
        forged, _ = chain([json.dumps({"kind": "ended", "signature": signature}).encode()], end)
        assert "did not make" in sample.verify([*lines, forged[1:]], key=sample.key).message
    sample.verify(lines)
    write_run(sample.copy, sample.signer)
    assert "1 run left no seal" in str(verify_ledger(sample.copy, key=sample.key).not_proved)


def test_nothing_more_is_let_through_while_the_disk_does_not_confirm(sample, tmp_path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space")

    def is_refused():
        try:
            ledger.write([Noted("agent", 1)])
        except OSError:
            return True
        return False

    ledger = LedgerWriter(tmp_path / "ledger", warding(RULES), sample.signer)
    with monkeypatch.context() as patch:
        patch.setattr(writing.os, "fsync", full)
        eventually(is_refused)
    assert not is_refused()
    ledger.close()


@pytest.mark.parametrize(
    "change",
    [
        lambda entries: first(entries, outcome="blocked").update(outcome="passed", overdue=[]),
        lambda entries: first(entries, outcome="blocked")["facts"].update(overdue_commitments=0),
        lambda entries: entries.remove(first(entries, looked=["see"])),
        lambda entries: entries.remove(first(entries, kind="proved")),
        lambda entries: first(entries, looked=["see"]).update(turn=1),
        lambda entries: entries[0]["rules"].update(text=RULES.replace("2", "9")),
    ],
    ids=["verdict", "facts", "look", "proof", "clock", "rules"],
)
def test_a_rewritten_chain_that_the_rules_would_not_give_is_found_with_no_key(sample, change):
    assert sample.verify(sample.rechained(lambda entries: None)).ok
    assert not sample.verify(sample.rechained(change)).ok


def test_a_rewritten_chain_that_agrees_with_itself_is_found_with_the_key_or_the_head(sample, tmp_path):
    def hide_a_refusal(entries):
        entries.remove(first(entries, outcome="blocked"))

    for forged in (sample.rechained(hide_a_refusal), sample.rechained(hide_a_refusal, Signer(tmp_path / "other"))):
        assert sample.verify(forged).ok
        assert not sample.verify(forged, key=sample.key).ok
        assert not sample.verify(forged, head=sample.heads[1]).ok
    liar = Signer(tmp_path / "other")
    liar.public = sample.key
    assert "seal" in sample.verify(sample.rechained(hide_a_refusal, liar), key=sample.key).message


def test_a_ledger_goes_on_under_other_rules_with_its_clock(tmp_path):
    signer, path = Signer(tmp_path / "key"), tmp_path / "ledger"
    write_run(path, signer)
    write_run(path, signer, RULES.replace("2", "5"))
    finding = verify_ledger(path, key=tmp_path / "key.pub")
    assert finding.ok and len(finding.rulesets) == 2
    assert json.loads(path.read_text().splitlines()[-3])["turn"] == 5
    assert sys.platform == "win32" or (tmp_path / "key").stat().st_mode & 0o077 == 0


def test_a_file_that_cannot_be_continued_is_left_as_it_is(sample, tmp_path, monkeypatch):
    path = tmp_path / "ledger"
    for content, signer, complaint in (
        (b"My notes", sample.signer, "Line 1"),
        (b"".join(sample.lines).replace(b"blocked", b"passed"), sample.signer, "does not match its hash"),
        (b"".join(sample.lines), Signer(tmp_path / "other"), "another key"),
    ):
        path.write_bytes(content)
        with pytest.raises(BadInput, match=complaint):
            LedgerWriter(path, warding(RULES), signer)
        assert path.read_bytes() == content
    monkeypatch.setattr(writing, "_HANDOVER_SECONDS", 0)
    held = LedgerWriter(path, warding(RULES), sample.signer)
    with pytest.raises(BadInput, match="Another proxy"):
        LedgerWriter(path, warding(RULES), sample.signer)
    held.close()


def test_a_ledger_of_format_1_still_verifies_whole():
    """The sample, which has a reload and two runs, is never regenerated."""
    done = run("warden", "verify", FROZEN, "--key", FROZEN_KEY, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["lines"], report["verdicts"], report["blocked"]) == (0, 20, 4, 1)
    assert "The rules give each of 4 verdicts" in report["proved"][1] and len(report["not_proved"]) == 2
    assert run("warden", "verify", FROZEN, "--head", "0" * 64).returncode == 1


@given(st.data())
def test_any_value_in_any_entry_is_judged_or_refused(sample, data):
    def spoil(entries):
        at = data.draw(st.integers(0, len(entries) - 1))
        entries[at] = {"kind": entries[at]["kind"]} | spoiled(
            data, {k: v for k, v in entries[at].items() if k != "kind"}
        )

    lines = sample.rechained(spoil, sample.signer)
    with suppress(BadInput):
        finding = sample.verify(lines)
        assert finding.ok == (finding.line is None)
