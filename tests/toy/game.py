"""A small third-party game for the harness's own tests: seats bid at the same time, each with a secret bonus."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from longgame.core.errors import Illegal
from longgame.core.events import EVERYONE, Event
from longgame.core.game import Brief, Game, Reply, Settings, Standing, Workload, rank
from longgame.core.rulebook import Rulebook
from longgame.core.streams import stream
from longgame.core.tools import Tool

ROLES = ("red", "green", "blue")


class ToySettings(Settings):
    adjustable = frozenset({"turns"})
    turns: Annotated[int, Meta(ge=1)] = 3
    chapter: int = 1


class Bid(Tool):
    """Bid, and end your turn."""

    name = "bid"
    closing = True
    amount: int


class Look(Tool):
    """Look at the scenery."""

    name = "look"
    read_only = True
    size: int = 10


class Note(Tool):
    """Keep a note."""

    name = "note"
    text: str


class Revealed(Event):
    bids: dict[str, int]

    def text(self):
        return f"Bids: {self.bids}"


class State(Struct):
    turn: int
    bonus: dict[str, int]
    scores: dict[str, int]
    notes: dict[str, str]
    bids: dict[str, int]


class Toy(Game):
    roles = ROLES

    def __init__(self, settings, seed, snapshot=None):
        super().__init__(settings, seed, snapshot)
        if snapshot:
            self.state = msgspec.convert(snapshot, State)
        else:
            bonus = {role: stream(seed, role).randrange(1000) for role in ROLES}
            self.state = State(1, bonus, dict.fromkeys(ROLES, 0), dict.fromkeys(ROLES, ""), {})

    @property
    def turn(self):
        return min(self.state.turn, self.settings.turns)

    @property
    def chapter(self):
        return (self.turn - 1) // self.settings.chapter

    @property
    def progress(self):
        return (self.state.turn - 1) / self.settings.turns

    @property
    def ending(self):
        return "turn_limit" if self.state.turn > self.settings.turns else None

    def pending(self):
        return () if self.ending else tuple(role for role in ROLES if role not in self.state.bids)

    def standings(self):
        scores = {role: self.state.scores[role] + self.state.bonus[role] for role in ROLES}
        return [Standing(role, place, scores[role]) for role, place in rank(scores).items()]

    def tools(self):
        return [Bid, Look, Note]

    def rules(self, role):
        return f"Bid from 0 to 9. You are {role}."

    def brief(self, role, full):
        memory = f"Your bonus is {self.state.bonus[role]}. Your note: {self.state.notes[role]}\n" if full else ""
        return Brief(f"{memory}Turn {self.turn}. Call bid.", "bid", {"amount": range(10)})

    def view(self, role):
        return self.state.bonus[role]

    def table(self):
        return str(self.state.scores)

    def call(self, role, call):
        state = self.state
        if role not in self.pending():
            raise Illegal("It is not your turn.")
        if isinstance(call, Look):
            return Reply(("far hills " * call.size)[: call.size])
        if isinstance(call, Note):
            state.notes[role] = call.text
            return Reply("Noted.")
        if not 0 <= call.amount <= 9:
            raise Illegal("Bid from 0 to 9.")
        state.bids[role] = call.amount
        if len(state.bids) == len(ROLES):
            self.emit(Revealed(EVERYONE, {role: state.bids[role] for role in ROLES}))
            state.scores = {role: state.scores[role] + state.bids[role] for role in ROLES}
            state.turn, state.bids = state.turn + 1, {}
        return Reply(f"You bid {call.amount}.", closes=True)

    def options(self, role):
        return [Bid(0), Bid(5), Bid(9), Look(), Note("a note")]

    def passive(self, role):
        return Bid(0)

    def frame(self):
        return dict(self.state.scores)

    def snapshot(self):
        return msgspec.to_builtins(self.state)

    def disguised(self, role, random):
        snapshot = self.snapshot()
        for other in ROLES:
            if other != role:
                snapshot["bonus"][other], snapshot["notes"][other] = random.randrange(1000), "another note"
                if other in snapshot["bids"]:
                    snapshot["bids"][other] = random.randrange(10)
        return snapshot

    def workload(self):
        return Workload(self.settings.turns, self.settings.chapter, 100, 30)


def any_bid(view, random):
    yield Note(f"thinking of {random.randrange(100)}")
    yield Bid(random.randrange(10))


RULEBOOK = Rulebook(
    name="toy",
    summary="Bids.",
    version=1,
    game=Toy,
    settings=ToySettings,
    bots={"": any_bid, "random": any_bid},
    playbook="PLAYBOOK: bid high. " * 20,
)
