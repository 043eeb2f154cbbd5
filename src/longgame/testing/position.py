"""The checks that hold at every position of a game."""

from collections.abc import Callable
from random import Random

import msgspec

from longgame.core.errors import Illegal
from longgame.core.events import hears
from longgame.core.game import AnyGame, Data, as_stored
from longgame.core.tools import Tool, declare, read_call
from longgame.players.model.json_mode import narrowed


def require(condition: object, problem: str) -> None:
    """Not an `assert`, which `python -O` would remove."""
    if not condition:
        raise AssertionError(problem)


def restored(game: AnyGame, snapshot: Data | None = None, seed: int | None = None) -> AnyGame:
    """A copy that has been through JSON, as a resumed game has."""
    stored = as_stored(game.snapshot() if snapshot is None else snapshot)
    copy = type(game)(game.settings, game.seed if seed is None else seed, stored)
    require(not copy.take_events(), "Restoring a snapshot emitted events")
    return copy


def seen_by(game: AnyGame, role: str) -> tuple[object, ...]:
    return game.rules(role), game.brief(role, True), game.brief(role, False), game.view(role)


def check_briefs(game: AnyGame, role: str) -> None:
    before = game.digest()
    closing = {tool.name: declare(tool) for tool in game.tools() if tool.closing}
    for full in (True, False):
        brief = game.brief(role, full)
        require(brief.tool in closing, f"The brief names {brief.tool}, which is no closing tool")
        require(brief.tool in brief.text.rstrip().splitlines()[-1], "The brief does not end by naming its tool")
        narrowed(closing[brief.tool].parameters, brief)
    copy = restored(game)
    require(seen_by(copy, role) == seen_by(game, role), f"{role} sees something else after a restore")
    require((copy.digest(), copy.pending()) == (before, game.pending()), "A restored game is in another state")
    require(game.digest() == before and not game.take_events(), "Looking at the game changed it")


def check_options(game: AnyGame, role: str, options: list[Tool]) -> None:
    """Every listed call survives being written down and works, and the fallback closes the decision."""
    snapshot, before = game.snapshot(), game.digest()
    passive, asked = game.passive(role), game.brief(role, False).tool
    for call in [*options, passive]:
        require(not call.closing or call.name == asked, f"{call} closes the decision, but the brief asks for {asked}")
        written = msgspec.json.encode(call.arguments()).decode()
        require(read_call(game.tools(), call.name, written).arguments() == call.arguments(), f"{call} reads back wrong")
        copy = restored(game, snapshot)
        try:
            reply = copy.call(role, call)
        except Illegal as error:
            raise AssertionError(f"{role} is offered {call}, which is refused: {error}") from None
        require(not reply.illegal, f"{role} is offered {call}, which is refused in part: {reply.text}")
        require(reply.closes == call.closing, f"{call} is declared with closing={call.closing}, and does otherwise")
        require(not call.read_only or (copy.digest() == before and not copy.take_events()), f"{call} changed the game")
    require(passive.closing, "The passive call does not close the decision")


def check_out_of_turn(game: AnyGame, call: Tool) -> None:
    before = game.digest()
    for role in set(game.roles) - set(game.pending()):
        try:
            game.call(role, call)
        except Illegal:
            require(game.digest() == before and not game.take_events(), "A refused call changed the game")
        else:
            raise AssertionError(f"{role} was allowed {call} out of turn")


def check_secrecy(game: AnyGame, role: str, options: list[Tool], random: Random) -> bool:
    """With another seed and other secrets, the seat sees the same. Returns whether any secret really changed."""
    disguise = game.disguised(role, random)
    twin = restored(game, disguise, game.seed + 1)
    require(seen_by(twin, role) == seen_by(game, role), f"What {role} sees depends on what is hidden from it")
    require(twin.table() == game.table(), "The public table depends on a secret")
    snapshot = game.snapshot()
    for call in options:
        replies = [restored(game, snapshot).call(role, call), restored(game, disguise, game.seed + 1).call(role, call)]
        require(replies[0] == replies[1], f"The reply to {call} depends on what is hidden from {role}")
    return twin.digest() != game.digest()


def check_simultaneity(game: AnyGame, choose: Callable[[AnyGame, str], Tool]) -> None:
    """Seats that decide together learn nothing from each other's haste, and their order does not matter."""
    calls = [(role, choose(game, role)) for role in game.pending()]
    digests = set()
    for order in (calls, calls[::-1]):
        copy = restored(game)
        for index, (role, call) in enumerate(order):
            require(role in copy.pending(), f"{role} stopped being pending before it decided")
            require(seen_by(copy, role) == seen_by(game, role), f"What {role} sees changed while it was deciding")
            copy.call(role, call)
            leaked = [e for e in copy.take_events() for other, _ in order[index + 1 :] if hears(e.audience, other)]
            require(not leaked, f"A seat that is still deciding hears of another's choice: {leaked[:1]}")
        digests.add(copy.digest())
    require(len(digests) == 1, "The order in which simultaneous seats decide changes the game")
