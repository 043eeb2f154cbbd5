"""Scripted models. A reply depends on the request's bytes alone, so a request that differs changes the game."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tests.games.civ.tools import reader
from tests.helpers import brink_move
from tests.wire import Reply, Request, call, cut_off, raw_call, refusal, text

PROVIDERS = ["server", "anthropic", "openai", "gemini", "openrouter"]

_BROKEN_TOOL = "no_such_tool"
BLUNDERS = {
    "prose": text("I shall think it over."),
    "broken call": raw_call(_BROKEN_TOOL, '{"action": [[['),
    "cut off": cut_off("The best move here is"),
    "refusal": refusal("I cannot play war games."),
    "huge reply": text("On and on. " * 200_000),
}
_BLUNDER_RATE = 0.2


def diplomacy_move(request: Request) -> Reply:
    random = Random(request.raw)
    briefs = [message.text for message in reversed(request.messages) if message.role == "user"]
    if "`talk`" in briefs[0].rpartition("\n")[2]:
        return call("talk", messages=[{"to": "all", "text": f"We say {random.random()}."}])
    options = next(brief for brief in briefs if "# Your legal orders" in brief).rpartition("# Your legal orders")[2]
    moves = re.findall(r"^([AF] \S+) - ([A-Z/|]+)", options, re.MULTILINE)
    orders = [f"{unit} - {random.choice(places.split('|'))}" for unit, places in moves]
    return call("submit_orders", orders=orders, diary=f"Note {random.random()}.")


class Game(NamedTuple):
    move: Callable[[Request], Reply]
    seats: int
    """How many are held by models."""
    settings: dict[str, object]
    warden: str


GAMES = {
    "brink": Game(brink_move, 2, {"incidents": 4}, "commitments"),
    "diplomacy": Game(diplomacy_move, 3, {"years": 2, "rounds": 1}, "diligence"),
    "civ": Game(reader.play, 1, {"turns": 15, "size": "duel", "civs": 2}, "status"),
}


def reply_to(request: Request, game: Game) -> tuple[str, Reply]:
    """A move or now and then a blunder, with its name. No blunder follows another, so no fallback is earned."""
    random, sound = Random(request.raw), _without_blunders(request)
    if sound.messages[-1] is request.messages[-1] and random.random() < _BLUNDER_RATE:
        return random.choice(list(BLUNDERS.items()))
    return "move", game.move(sound)


def _without_blunders(request: Request) -> Request:
    kept, messages = [], iter(request.messages)
    for message in messages:
        if message.role == "assistant" and all(name == _BROKEN_TOOL for name, _ in message.calls):
            next(messages)  # What it was told of the blunder.
        else:
            kept.append(message)
    return replace(request, messages=kept)
