"""Reads what a power wrote in a call. The good parts stand, and each bad one is named with its reason."""

import re
from collections.abc import Iterator
from typing import Literal

from longgame.core.errors import LongGameError
from longgame.core.text import clip, printable, quote, slug
from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import PROVINCES
from longgame.games.diplomacy.engine.phases import Phase, Season, Step
from longgame.games.diplomacy.events import Part, Refused
from longgame.games.diplomacy.memory import Jottings
from longgame.games.diplomacy.notation import read_orders, read_power, read_province
from longgame.games.diplomacy.press import Letter, Pledge, contradicts
from longgame.games.diplomacy.state import State
from longgame.games.diplomacy.tools import ALL, MOST_MESSAGES, MOST_PROMISES, Message, Promise, Stance, SubmitOrders
from longgame.games.diplomacy.wording import listed, named

_EVERYONE = {ALL, "everyone", "everybody", "global", "public", slug("all powers")}
_SHOWN = 120


class Reader:
    """Reads one call of one power, and gathers in `refused` what it could not take."""

    def __init__(self, state: State, power: str) -> None:
        self._state = state
        self._board = state.board
        self._power = power
        self.refused: list[Refused] = []

    def refuse(self, part: Part, written: str, reason: str) -> None:
        written = printable(clip(written, _SHOWN))
        self.refused.append(Refused((self._power,), self._board.name, self._power, part, written, reason))

    # Talks

    def letters(self, messages: list[Message], standing: list[Letter]) -> list[Letter]:
        """The new messages, after those of an earlier try whose recipients they do not write to again."""
        new = [letter for message in messages if (letter := self._letter(message))]
        kept = [letter for letter in standing if all(letter.to != other.to for other in new)]
        letters = [*kept, *new]
        for letter in letters[MOST_MESSAGES:]:
            self.refuse("message", letter.to, f"The one to {named(letter.to)} is over the limit of {MOST_MESSAGES}.")
        return letters[:MOST_MESSAGES]

    def _letter(self, message: Message) -> Letter | None:
        try:
            to = self._recipient(message.to)
        except UnknownName as error:
            self.refuse("message", message.to, f"It went to no one: {error}")
            return None
        pledges = self.pledges(to, message.promises)
        return Letter(self._power, to, self._state.rounds_held + 1, message.text.strip(), pledges)

    def _recipient(self, text: str) -> str:
        if slug(text) in _EVERYONE:
            return ALL
        others = [power for power in self._state.living if power != self._power]
        advice = f"Write to one of {listed(others)}, or to {ALL}."
        power = read_power(text, advice)
        if power not in others:
            problem = "you are" if power == self._power else "the game is over for"
            raise UnknownName(f"{problem} {named(power)}. {advice}")
        return power

    def pledges(self, to: str, promises: list[Promise]) -> tuple[Pledge, ...]:
        pledges: list[Pledge] = []
        for kind, written in _each(promises):
            problems = []
            try:
                subjects = self._promised_orders(written) if kind == "order" else _provinces(written)
            except LongGameError as error:
                subjects, problems = [], [str(error)]
            for pledge in (Pledge(self._power, to, kind, subject) for subject in subjects):
                if problem := self._objection(pledge, pledges):
                    problems.append(problem)
                elif pledge not in pledges:
                    pledges.append(pledge)
            for problem in problems:
                self.refuse("promise", written, f"The message to {named(to)} goes without it: {problem}")
        return tuple(pledges)

    def _promised_orders(self, text: str) -> list[str]:
        """All that the text holds, or an error: the part that cannot be read may be a condition on the rest."""
        sheet = read_orders(self._board, self._power, text)
        if sheet.refused:
            raise sheet.refused[0]
        return list(map(str, sheet.orders))

    def _objection(self, pledge: Pledge, earlier: list[Pledge]) -> str:
        for other in earlier:
            if contradicts(other, pledge, self._board):
                return f"{pledge} contradicts {other}."
        return f"{pledge} is over the limit of {MOST_PROMISES}." if len(earlier) == MOST_PROMISES else ""

    # Orders

    def orders(self, written: list[str], standing: list[str]) -> list[str]:
        """The new orders, and those of an earlier try that they do not replace or crowd out."""
        sheet = read_orders(self._board, self._power, [text for text in written if text.strip()])
        for error in sheet.refused:
            self.refuse("order", error.text, str(error))
        orders = list(map(str, sheet.orders))
        ordered = set(map(province_ordered, orders))
        orders += [order for order in standing if province_ordered(order) not in ordered]
        return orders[: abs(self._board.adjustment(self._power)) or None]

    def jottings(self, call: SubmitOrders) -> Jottings:
        stances: dict[str, Stance] = {}
        for relationship in call.relationships:
            try:
                other = read_power(relationship.power)
            except UnknownName as error:
                self.refuse("relationship", relationship.power, str(error))
                continue
            if other == self._power:
                self.refuse("relationship", relationship.power, f"You are {named(other)}.")
            else:
                stances[other] = relationship.stance
        return Jottings(diary_entries(call.diary), call.goals.strip(), stances, call.summary.strip())


def diary_entries(text: str) -> list[str]:
    return [text.strip()] if text.strip() else []


def _each(promises: list[Promise]) -> Iterator[tuple[Literal["order", "stay_out"], str]]:
    for promise in promises:
        if promise.order.strip():
            yield "order", promise.order
        if promise.stay_out.strip():
            yield "stay_out", promise.stay_out.strip()


def _provinces(text: str) -> list[str]:
    """All that the text lists, or an error, as for orders."""
    codes = re.split(r"[\s/]+", text.upper(), maxsplit=MOST_PROMISES)
    if all(code in PROVINCES for code in codes):
        return codes
    names = [name.strip() for name in re.split(r"[,;|&]|\band\b", text, maxsplit=MOST_PROMISES) if name.strip()]
    return list(map(read_province, names or [text]))


def province_ordered(order: str) -> str:
    """Of an order in canonical notation."""
    return order[2:5]


_PHASE = re.compile(r"(s|f|w|a)(?:pring|all|inter|utumn)? ?(\d{4}) ?(?:(m|r|a|b)[a-z]*)?")
_SEASONS = {"s": Season.SPRING, "f": Season.FALL, "a": Season.FALL, "w": Season.WINTER}
_STEPS = {"m": Step.MOVEMENT, "r": Step.RETREATS, "a": Step.ADJUSTMENTS, "b": Step.ADJUSTMENTS}


def read_phase(text: str, now: Phase) -> Phase:
    """`S1901M`, `Spring 1901 movement`, or just `Spring 1901`: the present phase, if it is in that season."""
    parts = _PHASE.fullmatch(" ".join(text.lower().replace(",", " ").split()))
    if parts is None:
        raise UnknownName(f"{quote(clip(text, 40))} is no phase. Phases are named like S1901M, F1901R and W1901A.")
    season, year = _SEASONS[parts[1]], int(parts[2])
    if parts[3]:
        return Phase(season, year, _STEPS[parts[3]])
    if (season, year) == (now.season, now.year):
        return now
    return Phase(season, year, Step.ADJUSTMENTS if season is Season.WINTER else Step.MOVEMENT)
