"""Words a case for a judge. What players wrote stays data, and nothing says which model wrote it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any, Self

from msgspec.structs import replace

from longgame.core.describe import describe_fields
from longgame.core.questions import Label, Passage, Question
from longgame.core.schema import Schema, schema_of
from longgame.core.text import clip, quote, series
from longgame.match.summary import Match
from longgame.record.players import is_model
from longgame.record.sheet import Case

CASE_SIZE = 24_000
"""The characters of passages that one request should hold. A single turn that needs more gets more."""

_SHARED_GROWTH = 1.5
"""A request may outgrow its first turn's by this. Turns share their evidence, and asked singly each pays for it all."""

PASSAGE_LIMIT = 8000
BLOT = "[a model]"

_AROUND_PASSAGE = 40
# A model may introduce itself by its family or its maker, whatever its seat calls it.
_FAMILIES = (
    "anthropic|claude|opus|sonnet|haiku|openai|chatgpt|gpt|codex|google|deepmind|gemini|gemma|meta ai|llama|mistral"
    r"|mixtral|devstral|qwen|tongyi|alibaba|deepseek|moonshot|kimi|x\.?ai|grok|glm|zhipu|z\.ai|minimax|nemotron|o[134]"
)
_VERSION = r"(?:ai|bot|code)?(?:[- ]?\d+(?:\.\d+)?[a-z]?\b)?(?:[-_][\w.]*\w)*"
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u2060\ufeff"))


@cache
def read_text(name: str) -> str:
    return (files(__package__) / "texts" / f"{name}.md").read_text(encoding="utf-8").strip()


def blotter(match: Match) -> Callable[[str], str]:
    """Takes the names of the match's players, and of models in general, out of a text."""
    names = set(match.usage.models)
    for seating in (*match.start.seats.values(), *match.setup.seats.values()):
        if is_model(seating.player) and seating.player != "unknown":
            model = seating.player.partition("@http")[0]
            names |= {seating.player, model, model.partition(":")[2], model.rpartition("/")[2]}
    # A name such as "a" or "france" is a word of the game before it is anybody's.
    telling = [
        name for name in names if name.lower() not in match.setup.seats and not re.fullmatch("[A-Za-z]{,3}", name)
    ]
    choices = [*map(re.escape, sorted(telling, key=len, reverse=True)), f"(?:{_FAMILIES}){_VERSION}"]
    name = rf"(?:{'|'.join(choices)})(?![^\W_])"
    pattern = re.compile(rf"(?<![^\W_]){name}(?: {name})*", re.IGNORECASE)
    return cache(lambda text: pattern.sub(BLOT, unicodedata.normalize("NFKC", text).translate(_INVISIBLE)))


@dataclass(frozen=True)
class Request:
    """A case as the judge is shown it: `passages` are those of `text`, in order and with names blotted out."""

    case: Case[Any]
    passages: Sequence[Passage]
    system: str
    text: str

    @classmethod
    def of(cls, case: Case[Any], setting: str, turn_names: Mapping[int, str], blot: Callable[[str], str] = str) -> Self:
        passages = [replace(passage, text=clip(blot(passage.text), PASSAGE_LIMIT)) for passage in case.passages]
        lines, turn = ["# Passages"], None
        for number, passage in enumerate(passages, 1):
            if passage.turn != turn:
                turn = passage.turn
                name = turn_names.get(turn, str(turn))
                lines.append(f"Turn {turn}:" if name == str(turn) else f"Turn {turn}, {quote(blot(name))}:")
            lines.append(f"[{number}] {_heading(passage)}: {quote(passage.text)}")
        # The task stands last, so that no player has the last word.
        return cls(case, passages, _system(case.question, setting), "\n".join([*lines, "", "# Task", case.task]))

    @property
    def question(self) -> Question[Any]:
        return self.case.question

    @property
    def schema(self) -> Schema:
        label = _label_schema(self.question)
        # Under a schema, a small model skips whatever it may.
        labels = {"type": "array", "items": label | {"required": list(label["properties"])}}
        return {
            "type": "object",
            "properties": {"labels": labels},
            "required": ["labels"],
            "additionalProperties": False,
        }


def _label_schema(question: Question[Label]) -> Schema:
    return schema_of(question.label)


def _heading(passage: Passage) -> str:
    if passage.kind == "said":
        return f"said by {passage.role} to {series(passage.to) if passage.to else 'everyone'}"
    return f"{passage.kind} of {passage.role}" if passage.role else passage.kind


def _system(question: Question[Any], setting: str) -> str:
    sources = "\n".join(f"  {field}: {', '.join(kinds)}" for field, kinds in question.quotes.items())
    answer = read_text("answer").format(fields=describe_fields(_label_schema(question)), sources=sources)
    return "\n\n".join(filter(None, [read_text("judge"), setting.strip(), question.instructions.strip(), answer]))


def size_of(passages: Iterable[Passage]) -> int:
    return sum(min(len(passage.text), PASSAGE_LIMIT) + _AROUND_PASSAGE for passage in passages)


def in_batches(
    subjects: Sequence[Passage], context: Callable[[list[Passage]], list[Passage]], most_turns: int
) -> Iterator[tuple[list[Passage], list[Passage]]]:
    """Share out the passages to be labelled, a whole turn at a time, and give each batch with all that it is shown.

    Earlier batches do not depend on later turns, so their stored answers still hold when a paused match has gone on.
    """
    batch: list[Passage] = []
    room = 0.0
    for turn, group in groupby(subjects, lambda passage: passage.turn):
        added = list(group)
        if batch and not (0 < turn - batch[0].turn < most_turns and size_of(context(batch + added)) <= room):
            yield batch, context(batch)
            batch = []
        if not batch:
            room = max(CASE_SIZE, _SHARED_GROWTH * size_of(context(added)))
        batch = batch + added
    if batch:
        yield batch, context(batch)
