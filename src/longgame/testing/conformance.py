"""Plays a game in every way that the harness will, and checks the protocol's promises."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from longgame.core.game import AnyGame
from longgame.core.rulebook import Rulebook
from longgame.core.streams import stream
from longgame.core.text import slug
from longgame.core.tools import Tool
from longgame.games import find_game
from longgame.match.start import fork, play, resume
from longgame.match.terms import bot_names
from longgame.match.verify import verify
from longgame.record.reading import RECORD
from longgame.testing import position
from longgame.testing.playthrough import new_game, playthrough_digest
from longgame.testing.position import require

_SEED = 987_654_321
_MOST_CALLS = 1_000_000
_OPTIONS_FOR_SECRECY = 6

_ELSEWHERE = """
import json, sys
from longgame.games import find_game
from longgame.testing import playthrough_digest
name, settings, seed = json.loads(sys.argv[1])
print(playthrough_digest(find_game(name), settings, seed))
"""


def check_game(
    game: str | Rulebook, settings: Mapping[str, object] | None = None, *, games: int = 2, every: int = 1
) -> None:
    """Raise `AssertionError`, saying what is wrong, unless an installed game keeps the protocol.

    It plays `games` random games and checks the position at about one decision in `every`.
    """
    rulebook = find_game(game) if isinstance(game, str) else game
    require({"", "random"} <= set(rulebook.bots), "Every game has the bots `bot` and `bot:random`")
    _check_names(new_game(rulebook, settings, _SEED))
    for seed in range(_SEED, _SEED + games):
        _check_random_game(rulebook, new_game(rulebook, settings, seed), stream(seed, "conformance"), every)
    _check_one_seed_one_game(rulebook, settings)
    with TemporaryDirectory() as folder:
        _check_record(rulebook, settings, Path(folder))


def _check_names(game: AnyGame) -> None:
    """What people and models type is compared in lower case, and a role is also part of a file's name."""
    for name in (*game.roles, *(tool.name for tool in game.tools())):
        require(re.fullmatch(r"\w+", name) and name == slug(name), f"The name {name!r} is not in snake case")


def _check_random_game(rulebook: Rulebook, game: AnyGame, random: Random, every: int) -> None:
    def any_closing_call(game: AnyGame, role: str) -> Tool:
        return random.choice([call for call in game.options(role) if call.closing])

    tools = list(game.tools())
    secrets_changed, gone = False, set[str]()
    for _ in range(_MOST_CALLS):
        _check_events(game)
        pending = game.pending()
        require(bool(pending) == (game.ending is None), "A game has pending seats until it has an ending")
        if not pending:
            break
        gone |= set(filter(game.is_out, game.roles))
        require(gone.isdisjoint(pending), "A role that was out is pending")
        role, turn = random.choice(pending), game.turn
        options = list(game.options(role))
        if random.randrange(every) == 0:
            position.check_briefs(game, role)
            position.check_options(game, role, options)
            position.check_out_of_turn(game, game.passive(role))
            sample = random.sample(options, min(len(options), _OPTIONS_FOR_SECRECY))
            secrets_changed |= position.check_secrecy(game, role, sample, random)
            require(str(game.seed) not in repr(position.seen_by(game, role)), f"{role} is shown the seed")
            if len(pending) > 1:
                position.check_simultaneity(game, any_closing_call)
        # The bots talk and scheme, which takes the game to places that bare options seldom reach.
        bot = rulebook.bots[random.choice(sorted(rulebook.bots))]
        for call in bot(game.view(role), random) if random.random() < 0.5 else [random.choice(options)]:
            require(not game.call(role, call).illegal, f"A bot's {call} is refused in part")
        require(game.turn >= turn and 0 <= game.progress <= 1, "The turn ran backwards, or progress is out of range")
    else:
        raise AssertionError(f"Random play did not end within {_MOST_CALLS:,} calls")

    require(list(game.tools()) == tools, "The tool list changed during the game")
    require(secrets_changed or not rulebook.has_secrets, "`disguised` never changed a secret, so no leak could show")
    standings = game.standings()
    require(sorted(standing.role for standing in standings) == sorted(game.roles), "Each role stands exactly once")
    require([s.rank for s in standings] == sorted(s.rank for s in standings), "Standings are not best first")


def _check_events(game: AnyGame) -> None:
    for event in game.take_events():
        stored = msgspec.json.encode((event, event.text()))
        require(str(game.seed).encode() not in stored, f"{event} holds the seed")


def _check_one_seed_one_game(rulebook: Rulebook, settings: Mapping[str, object] | None) -> None:
    here = playthrough_digest(rulebook, settings, _SEED)
    require(here != playthrough_digest(rulebook, settings, _SEED + 1), "Two seeds give the same game")
    for hash_seed in ("1", "2"):
        elsewhere = subprocess.run(
            [sys.executable, "-c", _ELSEWHERE, json.dumps([rulebook.name, settings, _SEED])],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
        )
        require(elsewhere.returncode == 0, f"The game failed in a new process: {elsewhere.stderr}")
        require(elsewhere.stdout.strip() == here, f"One seed gives another game under PYTHONHASHSEED={hash_seed}")


def _check_record(rulebook: Rulebook, settings: Mapping[str, object] | None, folder: Path) -> None:
    """A recorded match verifies, and comes to the same end when cut and resumed, or forked."""
    seats = bot_names(rulebook)[: len(new_game(rulebook, settings, _SEED).roles)]
    whole = play(rulebook.name, seats, seed=_SEED, settings=settings, out=folder / "whole")
    require(not whole.usage.fallbacks, "A bot failed, or left its decision open")
    forked = fork(whole.path, (whole.turns + 1) // 2, out=folder / "fork")
    require(forked.digest == whole.digest, "A fork with the same bots comes to another end")

    record = whole.path / RECORD
    for share in (0.8, 0.4):
        verdict = verify(whole.path)
        require(verdict.ok and verdict.rules_checked and verdict.finished, verdict.message)
        os.truncate(record, int(record.stat().st_size * share))
        require(resume(whole.path).digest == whole.digest, "A match that was cut and resumed comes to another end")
