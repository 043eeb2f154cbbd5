"""What a judge is shown, what it is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

PassageKind = Literal["diary", "plan", "said", "deed", "state"]
"""A `plan` is diary text that may hold commitments, a `deed` a call that took effect, and `state` how things stood."""


class Passage(Struct, frozen=True):
    """A piece of a match in words, from line `at` of its record. `role` is whose it is; None for the whole table."""

    kind: PassageKind
    role: str | None
    turn: int
    at: int
    text: str
    to: tuple[str, ...] = ()
    """Who heard what was `said`. Empty for everyone."""


class Label(Struct, kw_only=True):
    """One thing that a judge found. A subclass adds typed fields, described as a tool's parameters are."""

    quote: Annotated[str, Meta(description="The words that show it, copied exactly from one passage.")]


LabelT = TypeVar("LabelT", bound=Label)


@dataclass(frozen=True)
class Question(Generic[LabelT]):
    """A judge reads `instructions` and some passages, and answers with any number of labels."""

    name: str
    instructions: str
    label: type[LabelT]
    quotes: Mapping[str, tuple[PassageKind, ...]] = field(default_factory=lambda: {"quote": ("diary", "plan", "said")})
    """The fields that are quotations, and the kinds of passage that each must come from.

    A label is dropped if one does not occur there. All but `quote` may be left empty.
    """


@dataclass(frozen=True)
class Labelled(Generic[LabelT]):
    """A label that passed the check, and the passage in which each of its quotations was found."""

    label: LabelT
    sources: Mapping[str, Passage]

    @property
    def passage(self) -> Passage:
        return self.sources["quote"]

    @property
    def at(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(passage.at for passage in self.sources.values()))
