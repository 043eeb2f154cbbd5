import asyncio

import msgspec

from longgame.core.tools import Declaration
from longgame.models.address import Address
from longgame.models.budget import Budget
from longgame.models.client import Client
from longgame.models.conversation import Conversation
from longgame.record.requests import Answered, Failed, ModelOptions, Sent
from tests.wire import MODELS

PROVIDERS = list(MODELS)
FORMATS = ["server", "openai", "anthropic", "gemini"]
"""One provider for each wire format."""

SCHEMA = {
    "type": "object",
    "properties": {"action": {"type": "string", "enum": ["fold", "call"]}, "diary": {"type": "string"}},
    "required": ["action"],
    "additionalProperties": False,
}
TOOLS = [
    Declaration("act", "Make your move.", SCHEMA),
    Declaration("look", "Look.", {"type": "object", "properties": {}}),
]


def opening(brief="Your move.", tools=TOOLS):
    conversation = Conversation("These are the rules.", tools)
    conversation.say(brief)
    return conversation


def go_on(conversation, answer, brief="Your move again."):
    conversation.add_answer(answer)
    for made in answer.calls:
        conversation.add_result(made, "Done.")
    conversation.say(brief)
    return conversation


class Seat:
    """A client with a record of its own. The entries pass through JSON, as those of a match do."""

    def __init__(self, player, cap=5.0, role="north", runner=None, **options):
        self.budget = cap if isinstance(cap, Budget) else Budget(cap)
        self.entries, self.told = [], []
        self.client = Client(Address.parse(player), ModelOptions(**options), role, self.budget, self.write)
        self.client.on_wait = self.told.append
        self._runner = runner

    def write(self, entry):
        self.entries.append(msgspec.json.decode(msgspec.json.encode(entry), type=Sent | Failed | Answered))

    def check(self):
        self._runner.run(self.client.check())
        return self

    def ask(self, conversation=None, schema=None):
        return self._runner.run(self.client.ask(conversation or opening(), schema))

    @property
    def kinds(self):
        return " ".join(type(entry).__name__ for entry in self.entries)

    @property
    def failures(self):
        return [entry for entry in self.entries if isinstance(entry, Failed)]

    def books_agree(self):
        """Whether the live budget has nothing left reserved, and matches one rebuilt from the record."""
        rebuilt = Budget(self.budget.cap)
        for entry in self.entries:
            rebuilt.observe(entry)
        rebuilt.close_books()
        whole_rest = self.budget.cap - self.budget.spent
        self._runner.run(asyncio.wait_for(self.budget.reserve(whole_rest, "", True, print), 1))
        self.budget.settle(whole_rest, None)
        return (rebuilt.spent, rebuilt.unconfirmed) == (self.budget.spent, self.budget.unconfirmed)
