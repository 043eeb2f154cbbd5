"""A warden with no server and no game: a test tells it what happened."""

from longgame.core.tools import read_call
from longgame.record.warding import Warding
from longgame.warden.engine import Result, Warden
from longgame.warden.loading import VERSION, ruleset_hash
from longgame.warden.rules import Offer


def warding(text, mode="enforce"):
    return Warding("rules", mode, ruleset_hash(text), text, VERSION)


class Watch(Warden):
    def __init__(self, text):
        super().__init__(warding(text), "agent")
        self.offers = {"see": Offer(True, {}), "build": Offer(False, {"properties": {"what": {}, "n": {"default": 1}}})}

    def call(self, tool, text="", ok=True, **arguments):
        noted, proofs = self.note(Result(tool, arguments, text, ok))
        for entry in (noted, *proofs):
            self.books.observe(entry)

    def use(self, tool, **arguments):
        text, entries = self.answer(read_call(self.tools, tool, arguments))
        for entry in entries:
            self.books.observe(entry)
        return text

    def overdue(self, turn=1, **arguments):
        """The names of what is overdue at a gate call in that turn."""
        self.books.advance(turn)
        verdict = self.judge(self.rules.gate[0], arguments)
        self.books.observe(verdict)
        return [item.name for item in verdict.overdue]
