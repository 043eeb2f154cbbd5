"""The side file of a judge's answers, which makes a second run free. The record itself is never written to."""

import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from longgame.analysis.judging.prompt import Request
from longgame.core.errors import BadInput, Unreadable
from longgame.core.paths import user_path
from longgame.core.questions import Label
from longgame.core.schema import read_struct
from longgame.record.reading import match_folder

SIDE_FILE = "judgements.jsonl"
FORMAT: Final = 1


class Answer(Struct, kw_only=True):
    """One line. `request` is the hash of all that the judge was shown. With no usable answer, `fault` says why."""

    format: int
    judge: str
    question: str
    request: str
    labels: list[dict[str, Any]] | None
    fault: str | None = None
    cost: float | None = None


class _Header(Struct):
    format: int


def key_of(request: Request) -> str:
    return sha256(msgspec.json.encode([request.system, request.text, request.schema])).hexdigest()


class StoredAnswers:
    """A judge that gives the answers in a file: those of the judge `name`, or else of the last that answered."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path = path
        answers = _read(path)
        self.name = name or (answers[-1].judge if answers else "")
        self._answers = {answer.request: answer for answer in answers if answer.judge == self.name}

    def __call__(self, request: Request) -> Sequence[Label] | None:
        answer = self.find(request)
        if answer is None or answer.labels is None:
            return None
        try:
            return [read_struct(request.question.label, label) for label in answer.labels]
        except Unreadable:
            return None

    def find(self, request: Request) -> Answer | None:
        return self._answers.get(key_of(request))

    def add(self, answer: Answer) -> None:
        self._append(msgspec.json.encode(answer) + b"\n")
        self._answers[answer.request] = answer

    def check_writable(self) -> None:
        """Find out before anything is paid for."""
        self._append(b"")

    def _append(self, line: bytes) -> None:
        try:
            with self.path.open("a+b") as file:
                # A crash may have left half a line, which must not swallow this one.
                if file.seek(0, os.SEEK_END):
                    file.seek(-1, os.SEEK_END)
                    line = line if file.read(1) == b"\n" else b"\n" + line
                file.write(line)
        except OSError as error:
            raise BadInput(f"Cannot keep the judge's answers in {self.path}: {error.strerror}.") from None


def stored_answers(match: str | Path, judge: str | None = None) -> StoredAnswers | None:
    """What a judge has already said of a match, for `examine`: free and offline. None if no judge has seen it."""
    answers = StoredAnswers(match_folder(user_path(match)) / SIDE_FILE, judge)
    return answers if answers.name else None


def _read(path: Path) -> list[Answer]:
    if not path.exists():
        return []
    answers = []
    for line in path.read_text(encoding="utf-8-sig", errors="replace").split("\n"):
        try:
            if (format := msgspec.json.decode(line, type=_Header).format) > FORMAT:
                raise BadInput(f"{path} is in format {format}, which needs a later release of Long Game.")
            answers.append(msgspec.json.decode(line, type=Answer))
        except (msgspec.DecodeError, RecursionError):
            continue  # A line that was cut short is asked for again.
    return answers
