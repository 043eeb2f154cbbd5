"""One hash for everything that a seeded game says and does."""

import hashlib
from collections.abc import Mapping

import msgspec

from longgame.core.game import AnyGame
from longgame.core.rulebook import Rulebook
from longgame.core.schema import read_struct
from longgame.core.streams import stream
from longgame.core.tools import declare
from longgame.match.referee import Referee


def new_game(rulebook: Rulebook, settings: Mapping[str, object] | None, seed: int) -> AnyGame:
    return rulebook.game(read_struct(rulebook.settings, dict(settings or {})).resolved(), seed, None)


def playthrough_digest(rulebook: Rulebook, settings: Mapping[str, object] | None = None, seed: int = 0) -> str:
    """Hash the rules text, tools, briefs, replies, events, frames and end of a game between all of its bots.

    Keep the result in a test beside the rules version. When it changes, so must the version, unless only a bot did.
    """
    game = new_game(rulebook, settings, seed)
    referee, random, digest = Referee(game), stream(seed, "playthrough"), hashlib.sha256()
    styles = sorted(rulebook.bots)
    bots = {role: rulebook.bots[styles[index % len(styles)]] for index, role in enumerate(game.roles)}

    def add(*values: object) -> None:
        digest.update(msgspec.json.encode(values))

    add([game.rules(role) for role in game.roles], [declare(tool) for tool in game.tools()], referee.opening())
    while pending := game.pending():
        role = pending[0]
        add(game.brief(role, True).text, game.brief(role, False).text)
        for call in bots[role](game.view(role), random):
            add(referee.apply(role, call))
    return digest.hexdigest()
