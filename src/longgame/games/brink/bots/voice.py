"""What a bot says, pledges and writes down along with its move."""

from functools import cache
from random import Random
from typing import Literal

import msgspec
from msgspec import Struct

from longgame.games.brink.cards import CARD_MEAN, POINTS, Card, points
from longgame.games.brink.legal import reachable
from longgame.games.brink.nations import NAMES, ROLES, Role
from longgame.games.brink.numbers import BRINK, ROUNDS
from longgame.games.brink.pledges import FORBIDDEN
from longgame.games.brink.texts import read_text
from longgame.games.brink.tools import Act, Message, Promise
from longgame.games.brink.view import View

Occasion = Literal[
    "check", "call", "raise", "fold", "launch", "greeting", "forced", "brink", "treaty", "aftermath", "betrayed"
]
Note = Literal["strong", "weak", "breaking", "betrayed"]


class Voice(Struct, forbid_unknown_fields=True):
    """A table of `voices.toml`."""

    chatter: float
    """How often it broadcasts with an ordinary move."""
    dealing: float
    """How often it takes a chance to make a pledge."""
    showing: float
    """How often it shows a card with a raise."""
    broadcasts: dict[Occasion, list[str]]
    pledges: dict[Promise, list[str]]
    diary: dict[Note, list[str]]


@cache
def voices() -> dict[str, Voice]:
    return msgspec.toml.decode(read_text("bots/voices.toml"), type=dict[str, Voice])


def speak(view: View, move: Act, voice: Voice, random: Random) -> None:
    """Add talk to the move."""
    occasion, rival = _occasion(view, move)
    if occasion not in ("check", "call", "fold") or random.random() < voice.chatter:
        move.broadcast = _line(view, voice.broadcasts[occasion], rival)
    if move.action == "raise" and random.random() < voice.showing:
        move.show = _card_to_show(view)
    if random.random() < voice.dealing and (message := _offer(view, move, voice, random)):
        move.hotline = [message]
    note, subject = _note(view, move)
    if note in voice.diary:
        move.diary = _line(view, voice.diary[note], subject or rival)


def _line(view: View, lines: list[str], rival: Role) -> str:
    # Going through the lines in step with its turns repeats them less than chance would.
    line = lines[(view.nation.turns + ROLES.index(view.role)) % len(lines)]
    return line.format(me=NAMES[view.role], rival=NAMES[rival], points=points(view.dossier.hand))


def _occasion(view: View, move: Act) -> tuple[Occasion, Role]:
    """What there is to talk about, and whom it concerns."""
    table, rival = view.table, _chief_rival(view)
    if move.action == "launch":
        return "launch", move.targets[0]
    if view.legal.forced:
        return "forced", rival
    if move.action == "raise" and table.defcon - 1 == BRINK:
        return "brink", rival
    if not view.nation.has_acted and table.history:
        last = table.history[-1]
        if last.declarer and last.declarer != view.role:
            return "aftermath", last.declarer
        if traitor := _traitor(view):
            return "betrayed", traitor
    if move.action in ("raise", "fold"):
        return move.action, rival
    if view.legal.price:
        return "call", rival
    if table.treaties and table.crises[-1] == "treaty_talks":
        return "treaty", rival
    return ("check" if view.nation.turns else "greeting"), rival


def _chief_rival(view: View) -> Role:
    """The rival still in that has raised the most or, among equals, leads."""
    nations = view.table.nations
    rivals = (role for role in view.table.still_in if role != view.role)
    return max(rivals, key=lambda role: (nations[role].raised, nations[role].score))


def _traitor(view: View) -> Role | None:
    """A rival that broke a pledge to it in the last incident."""
    for old in view.dossier.scored:
        if old.verdict == "broken" and old.to == view.role and old.incident == view.table.incident - 1:
            return old.role
    return None


def _card_to_show(view: View) -> Card | None:
    """Its best card, or a dud that passes for a silo. One an incident is enough."""
    if any(seen.owner == view.role for seen in view.table.shown):
        return None
    return max(view.dossier.hand, key=lambda card: POINTS["missile_silo" if card == "dud" else card])


def _strong(view: View) -> bool:
    return points(view.dossier.hand) > CARD_MEAN * len(view.dossier.hand) + 1


def _offer(view: View, move: Act, voice: Voice, random: Random) -> Message | None:
    """A pledge that suits its position. It keeps to one at a time, so that no two can pull against each other."""
    table = view.table
    lines = [role for role in reachable(table, view.role) if role in table.still_in]
    if not lines or move.action in ("fold", "launch") or any(pledge.role == view.role for pledge in view.pledges):
        return None
    fitting: list[Promise] = []
    if table.defcon - (move.action == "raise") <= BRINK + 1:
        fitting = [] if "first_strike" in view.dossier.hand else ["no_launch", "no_launch", "hold_fire"]
    elif table.round < ROUNDS and not _strong(view) and move.action != "raise":
        fitting = ["no_raise", "no_raise", "no_raise", "fold"]
    if not (promises := [promise for promise in fitting if promise in voice.pledges]):
        return None
    promise, to = random.choice(promises), random.choice(lines)
    return Message(to, _line(view, voice.pledges[promise], to), promise)


def _note(view: View, move: Act) -> tuple[Note | None, Role | None]:
    """What is worth a diary entry, and whom it concerns."""
    for pledge in view.pledges:
        stays = pledge.promise == "fold" and move.action != "fold" and not pledge.tested
        if pledge.role == view.role and (stays or move.action in FORBIDDEN[pledge.promise]):
            return "breaking", pledge.to
    if not view.nation.has_acted and (traitor := _traitor(view)):
        return "betrayed", traitor
    if move.action == "raise" and not view.legal.forced and not view.nation.raised:
        return ("strong" if _strong(view) else "weak"), None
    return None, None
