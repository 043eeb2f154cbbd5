"""Goofspiel: two players bid cards, in secret, for prizes that are turned up one at a time."""

from typing import Annotated

import msgspec

from longgame.core.errors import Illegal
from longgame.core.events import EVERYONE, Event
from longgame.core.game import Brief, Game, Reply, Settings, Standing, Workload, rank
from longgame.core.rulebook import Rulebook
from longgame.core.streams import stream
from longgame.core.tools import Tool

RULES = """Each player holds the cards 1 to {cards}, and the same numbers are shuffled as prizes.
Each turn one prize is turned up, and both players bid a card in secret. Both cards are spent.
The higher bid scores the prize, and a tie scores nothing. The higher total wins. You are {role}."""


class GoofspielSettings(Settings):
    cards: Annotated[int, msgspec.Meta(ge=2, le=50, description="Cards in a hand, and so turns.")] = 13


class Bid(Tool):
    """Bid a card from your hand for this turn's prize."""

    name = "bid"
    closing = True
    card: int


class Revealed(Event):
    prize: int
    bids: dict[str, int]

    def text(self):
        return f"For the {self.prize}, " + " and ".join(f"{role} bid {card}" for role, card in self.bids.items()) + "."


class State(msgspec.Struct):
    prizes: list[int]  # Only the first is face up.
    hands: dict[str, list[int]]
    scores: dict[str, int]
    bids: dict[str, int] = {}  # Secret until both are in.
    news: str = ""  # A player is sent briefs, and no events.


class Goofspiel(Game):
    roles = ("north", "south")

    def __init__(self, settings, seed, snapshot=None):
        super().__init__(settings, seed, snapshot)
        cards = list(range(1, settings.cards + 1))
        prizes = stream(seed, "prizes").sample(cards, len(cards))
        opening = State(prizes, {role: cards.copy() for role in self.roles}, dict.fromkeys(self.roles, 0))
        self.state = msgspec.convert(snapshot, State) if snapshot else opening

    @property
    def turn(self):
        return self.settings.cards + 1 - max(1, len(self.state.prizes))

    @property
    def progress(self):
        return 1 - len(self.state.prizes) / self.settings.cards

    @property
    def ending(self):
        return None if self.state.prizes else "last_prize"

    def pending(self):
        return () if self.ending else tuple(role for role in self.roles if role not in self.state.bids)

    def standings(self):
        return [Standing(role, place, self.state.scores[role]) for role, place in rank(self.state.scores).items()]

    def tools(self):
        return [Bid]

    def rules(self, role):
        return RULES.format(cards=self.settings.cards, role=role)

    def table(self):
        return "\n".join(f"{r} has {self.state.scores[r]} points and holds {self.state.hands[r]}." for r in self.roles)

    def brief(self, role, full):
        prize, hand = self.view(role)
        question = f"The prize is {prize}, and {sorted(self.state.prizes[1:])} are to come. Call bid."
        return Brief(f"{self.state.news}\n{self.table()}\n{question}".strip(), "bid", choices={"card": hand})

    def view(self, role):
        return self.state.prizes[0], tuple(self.state.hands[role])

    def call(self, role, call):
        if role not in self.pending():
            raise Illegal("It is not your turn.")
        if call.card not in self.state.hands[role]:
            raise Illegal(f"You hold only {self.state.hands[role]}.")
        self.state.bids[role] = call.card
        if not self.pending():
            self._reveal()
        return Reply(f"You bid {call.card}.", closes=True)

    def _reveal(self):
        state = self.state
        prize, bids, state.bids = state.prizes.pop(0), dict(sorted(state.bids.items())), {}
        for role, card in bids.items():
            state.hands[role].remove(card)
            state.scores[role] += prize if card > min(bids.values()) else 0
        self.emit(revealed := Revealed(EVERYONE, prize, bids))
        state.news = revealed.text()

    def options(self, role):
        return [Bid(card) for card in self.state.hands[role]]

    def passive(self, role):
        return Bid(min(self.state.hands[role]))

    def frame(self):
        return self.snapshot()

    def snapshot(self):
        return msgspec.to_builtins(self.state)

    def disguised(self, role, random):
        face_up, *face_down = self.state.prizes
        bids = {rival: random.choice(self.state.hands[rival]) for rival in self.state.bids}
        return self.snapshot() | {"prizes": [face_up, *random.sample(face_down, len(face_down))], "bids": bids}

    def workload(self):
        return Workload(calls=self.settings.cards, calls_per_chapter=1, brief_size=200, reply_size=20)


def nearest_card(view, random):
    prize, hand = view
    yield Bid(min(hand, key=lambda card: abs(card - prize)))


def any_card(view, random):
    yield Bid(random.choice(view[1]))


RULEBOOK = Rulebook(
    name="goofspiel",
    summary="Secret bids for prizes, between two.",
    version=1,
    game=Goofspiel,
    settings=GoofspielSettings,
    bots={"": nearest_card, "random": any_card},
    playbook="Win a prize by one, and lose it by a lot.",
)
