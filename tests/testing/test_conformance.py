"""Each promise of the protocol, broken on purpose, fails the conformance run."""

import pytest

from longgame.core.errors import Illegal
from longgame.core.events import EVERYONE
from longgame.core.game import Brief, Reply
from longgame.core.tools import Tool
from longgame.testing import check_game
from tests.toy.game import Bid, Look, Revealed, Toy

brief, call, snapshot, start = Toy.brief, Toy.call, Toy.snapshot, Toy.__init__


class Fold(Tool):
    name = "fold"
    closing = True


def saying(extra):
    return lambda self, role, full: Brief(f"{extra(self)} {brief(self, role, full).text}", "bid")


def reply_leaks(self, role, tool):
    return Reply(str(self.state.bonus)) if isinstance(tool, Look) and role in self.pending() else call(self, role, tool)


def refuses_nine(self, role, tool):
    if tool == Bid(9):
        raise Illegal("No nines.")
    return call(self, role, tool)


def first_come_first_served(self, role, tool):
    if isinstance(tool, Bid) and not self.state.bids:
        self.state.notes[role] += "first"
    return call(self, role, tool)


def announces_bids(self, role, tool):
    reply = call(self, role, tool)
    if reply.closes:
        self.emit(Revealed(EVERYONE, {role: tool.amount}))
    return reply


def looking_costs(self, role, tool):
    reply = call(self, role, tool)
    self.state.scores[role] -= isinstance(tool, Look)
    return reply


def hashes_strings(self, settings, seed, stored=None):
    start(self, settings, seed, stored)
    if not stored:
        self.state.bonus["red"] = hash("red") % 1000


def test_a_sound_game_passes(toy):
    check_game(toy)


@pytest.mark.parametrize(
    ("method", "broken", "complaint"),
    [
        ("brief", saying(lambda game: game.state.bonus), "hidden from it"),
        ("brief", saying(lambda game: game.seed % 7), "hidden from it"),
        ("brief", saying(lambda game: len(game.state.bids)), "changed while it was deciding"),
        ("brief", lambda self, role, full: Brief("Your move.", "bid"), "naming its tool"),
        ("view", lambda self, role: self.state.notes, "hidden from it|changed while"),
        ("table", lambda self: str(self.state.bonus), "public table"),
        ("call", reply_leaks, "The reply to"),
        ("call", refuses_nine, "is refused"),
        ("call", first_come_first_served, "order in which"),
        ("call", announces_bids, "hears of another's choice"),
        ("call", looking_costs, "changed the game"),
        ("roles", ("Red", "Green", "Blue"), "not in snake case"),
        ("options", lambda self, role: [Fold()], "the brief asks for bid"),
        ("passive", lambda self, role: Look(), "does not close"),
        ("snapshot", lambda self: snapshot(self) | {"bids": {}}, "another state"),
        ("disguised", lambda self, role, random: self.snapshot(), "never changed a secret"),
        ("__init__", hashes_strings, "PYTHONHASHSEED"),
    ],
)
def test_a_broken_game_fails(toy, monkeypatch, method, broken, complaint):
    monkeypatch.setattr(Toy, method, broken)
    with pytest.raises(AssertionError, match=complaint):
        check_game(toy)
