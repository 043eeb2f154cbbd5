"""Gathers what everyone has learned in a turn."""

from typing import NamedTuple

from longgame.core.events import EVERYONE, hears
from longgame.core.game import AnyGame
from longgame.core.press import Press
from longgame.core.text import series
from longgame.record.base import Entry
from longgame.record.entries import Frame, Happened


class Edition(NamedTuple):
    """The public events that led to the record's `frame`th frame, in words, and the template's headline for them."""

    frame: int
    events: list[str]
    headline: str


class News:
    """Follows a record, live or read back, so that a resumed match has the headlines of one that never stopped."""

    def __init__(self) -> None:
        self._frames = 0
        self._events: list[Happened] = []

    def observe(self, entry: Entry) -> None:
        if isinstance(entry, Happened) and entry.audience:
            self._events.append(entry)
        elif isinstance(entry, Frame):
            self._frames += 1
            self._events = []

    def edition(self, game: AnyGame, press: Press | None) -> Edition:
        """For the frame that is about to be recorded."""
        present = [role for role in game.roles if not game.is_out(role)]
        events, stories = [], []
        for event in [*self._events, *_result(game)]:
            if not all(hears(event.audience, role) for role in present):
                continue
            story = press and press.report(event.event, event.data)
            stories += [story] if story else []
            # All who are left can be the two ends of a hotline, so it takes the game's word to make that public.
            if event.text and (story or event.audience == EVERYONE):
                events.append(event.text)
        return Edition(self._frames + 1, events, press.headline(stories, game.turn) if press else "")


def _result(game: AnyGame) -> list[Happened]:
    if game.ending is None:
        return []
    winners = [standing.role for standing in game.standings() if standing.rank == 1]
    text = f"The game is over ({game.ending}). In first place: {series(winners)}.".replace("_", " ")
    return [Happened("end", EVERYONE, text, {"reason": game.ending, "winners": winners})]
