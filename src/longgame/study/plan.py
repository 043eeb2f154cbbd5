"""What a study is to play, and what it promised to measure. All of it is kept in the study's record."""

from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from longgame.core.game import Data

Schedule = Literal["rotation", "field", "fixed"]


class Primary(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The measure that decides the experiment, and its criterion. In a plan with arms, both arms are filled in."""

    measure: Annotated[str, Meta(description="score, rank, win, or a measure of `longgame analyze`.")] = "score"
    expect: Annotated[
        Literal["higher", "lower", "different"], Meta(description="How the treatment is to differ from the control.")
    ] = "different"
    treatment: Annotated[str | None, Meta(description="An arm. By default the second.")] = None
    control: Annotated[str | None, Meta(description="An arm. By default the first.")] = None
    alpha: Annotated[float, Meta(gt=0, le=0.5, description="The level of the test.")] = 0.05
    margin: Annotated[float, Meta(ge=0, description="The least effect that counts, in the measure's units.")] = 0.0
    query: Annotated[str | None, Meta(description="The tool that query_rate counts. By default the warden's.")] = None
    horizon: Annotated[int, Meta(ge=1, description="The last turn that query_rate counts.")] | None = None
    least_horizon: Annotated[int, Meta(ge=1, description="A shorter horizon makes the verdict invalid.")] | None = None
    reference: (
        Annotated[str, Meta(pattern=r"^[0-9]{1,9} ?/ ?[1-9][0-9]{0,8}$", description='Queries over calls: "5/2059".')]
        | None
    ) = None

    @property
    def digest(self) -> str:
        """Other fields are hashed only where set, so that a new one leaves the digests of earlier studies alone."""
        terms = {"measure": self.measure, "expect": self.expect, "alpha": self.alpha} | msgspec.to_builtins(self)
        return sha256(msgspec.json.encode(terms, order="sorted")).hexdigest()

    def to_dict(self) -> Data:
        return msgspec.structs.asdict(self) | {"digest": self.digest}


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A player of the study, with its seat options. `player` has no credentials in it."""

    player: str
    options: Data = {}


class Arm(Struct, frozen=True, omit_defaults=True):
    """`choices` are `--set` values. Those that are seat options apply to the players under study alone."""

    choices: Data = {}


class ForkPoint(Struct, frozen=True):
    """A position from which every match of a venue starts. `head` is the original's chain up to there."""

    match: str
    at: str
    head: str


class Venue(Struct, frozen=True, omit_defaults=True):
    """A game with its settings, such as one scenario, or one position of an earlier match."""

    game: str
    rules: int
    choices: Data = {}
    fork: ForkPoint | None = None


class Fixture(Struct, frozen=True):
    """One planned match. `venue`, `arm` and the values of `seats` are keys of the plan's tables.

    `block` counts from 1, and a block's matches have one seed in every arm, lineup and rotation. The forks of a
    position all have the original's seed, so their blocks are repeats. `lineup` tells apart the groups of players that
    meet on that seed, and `rotation` their seatings. `subjects` are the roles of the players under study.
    `terms` is a hash of all that makes it the match that it is, such as the settings and the text of a playbook.
    """

    id: str
    venue: str
    arm: str
    block: int
    seed: int
    lineup: int
    rotation: int
    seats: dict[str, str]
    subjects: tuple[str, ...]
    terms: str = ""

    @property
    def pairing(self) -> tuple[str, int, int, int]:
        """The same for matches that differ in nothing but their arm."""
        return self.venue, self.block, self.lineup, self.rotation


class Plan(Struct, frozen=True, kw_only=True):
    """`fixtures` are in the order of play. A study with no arms has the one arm `main`."""

    name: str
    seed: int
    """From which the blocks' seeds were drawn, unless they were listed."""
    schedule: Schedule
    venues: dict[str, Venue]
    entrants: dict[str, Entrant]
    arms: dict[str, Arm]
    fixtures: list[Fixture]
    primary: Primary

    @property
    def blocks(self) -> list[int]:
        return sorted({fixture.block for fixture in self.fixtures})

    @property
    def studied(self) -> list[str]:
        """The players under study, in the file's order."""
        seated = {fixture.seats[role] for fixture in self.fixtures for role in fixture.subjects}
        return [name for name in self.entrants if name in seated]
