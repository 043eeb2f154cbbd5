"""What goes with an action: a shown card, a broadcast, hotline messages and the diary.

Talk never costs a nation its move: what is too long is cut, what cannot be sent is held back, and the sender is told.
"""

from collections.abc import Sequence
from typing import Final

from longgame.core.events import EVERYONE
from longgame.core.text import printable
from longgame.games.brink import pledges
from longgame.games.brink.cards import Card, face_of
from longgame.games.brink.events import Broadcast, Diary, Hotline, Shown, TalkCut, Undelivered
from longgame.games.brink.legal import reachable
from longgame.games.brink.nations import NAMES, Role
from longgame.games.brink.numbers import BROADCAST_WORDS, CHARACTERS_A_WORD, DIARY_WORDS, HOTLINE_WORDS
from longgame.games.brink.state import Sighting, State
from longgame.games.brink.tools import Act, Message

DIARY_SIZE: Final = 1_600
"""A nation keeps its newest entries up to this many characters."""
DIARY_ENTRIES: Final = 12


def talk(state: State, role: Role, call: Act) -> list[TalkCut | Undelivered]:
    """Pass on all that the call says, and return whatever fell short."""
    start = len(state.log)
    if call.show:
        _show(state, role, call.show)
    if call.broadcast and (words := _fit(state, role, "broadcast", call.broadcast, BROADCAST_WORDS)):
        state.log.append(Broadcast(EVERYONE, role, words))
    if call.hotline:
        _use_hotline(state, role, call.hotline)
    if call.diary and (words := _fit(state, role, "diary entry", call.diary, DIARY_WORDS)):
        _write_diary(state, role, words)
    return [event for event in state.log[start:] if isinstance(event, TalkCut | Undelivered)]


def _show(state: State, role: Role, card: Card) -> None:
    """Of several such cards, one that the table has not been shown."""
    shown = state.table.shown
    hand = state.dossiers[role].hand
    copies = [Sighting(role, place, face_of(card)) for place, held in enumerate(hand) if held == card]
    sighting = next((copy for copy in copies if copy not in shown), copies[0])
    again = sighting in shown
    if not again:
        shown.append(sighting)
    state.log.append(Shown(EVERYONE, role, sighting.place, sighting.face, again))


def _use_hotline(state: State, role: Role, messages: Sequence[Message]) -> None:
    lines = reachable(state.table, role)
    used: list[Role] = []
    for message in messages:
        to = message.to
        if not message.text.strip() and not message.pledge:
            continue
        if to not in lines:
            state.log.append(Undelivered((role,), role, to, "no_such_rival" if lines else "hotline_down"))
        elif to in used:
            state.log.append(Undelivered((role,), role, to, "second_message"))
        else:
            used.append(to)
            words = _fit(state, role, f"message to {NAMES[to]}", message.text, HOTLINE_WORDS)
            state.log.append(Hotline((role, to), role, to, words, message.pledge))
            if message.pledge:
                pledges.make(state, role, to, message.pledge)


def _write_diary(state: State, role: Role, words: str) -> None:
    entry = Diary((role,), role, state.table.incident, words)
    state.log.append(entry)
    diary = state.dossiers[role].diary
    diary.append(entry)
    while len(diary) > DIARY_ENTRIES or sum(len(entry.words) for entry in diary) > DIARY_SIZE:
        del diary[0]


def _fit(state: State, role: Role, part: str, text: str, limit: int) -> str:
    """The text on one line and within its limits. One that had to be cut ends in an ellipsis."""
    words = printable(text).split(maxsplit=limit)
    line, size = " ".join(words[:limit]), limit * CHARACTERS_A_WORD
    if len(words) <= limit and len(line) <= size:
        return line
    state.log.append(TalkCut((role,), role, part, limit))
    return line[: size - 1].rstrip() + "…"
