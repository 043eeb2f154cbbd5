"""The record's events: the story that the engine's notices tell, and what seats wrote and were shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from longgame.core.events import NOBODY, Event
from longgame.core.game import Standing
from longgame.core.text import quote
from longgame.games.civ.api import tiles
from longgame.games.civ.api.grid import Grid
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.words import name_of, title_of

_STORIES = {
    "founded": "{role} founds {city} at {at}.",
    "city_captured": "{role} takes {city} from {other}.",
    "city_razed": "{role} razes {city}.",
    "city_liberated": "{role} gives {city} back to {other}.",
    "wonder_built": "{role} builds the {name}.",
    "space_project": "{role} completes a space project: {name}.",
    "met": "{role} meets {other}.",
    "denounce": "{role} denounces {other}.",
    "war": "{role} declares war on {other}.",
    "peace": "{role} and {other} make peace.",
    "friendship": "{role} and {other} declare friendship.",
    "alliance": "{role} and {other} form an alliance: {name}.",
    "city_revolted": "{city} revolts against {role}.",
    "city_flipped": "The free city of {city} joins {role}.",
    "religion_founded": "{role} founds {name}.",
    "nuclear_project": "{role} completes the {name}.",
    "nuclear_strike": "{role} strikes {other} with a {name}.",
    "nuclear_intercepted": "{other} shoots down a {name} of {role}.",
    "resolution_passed": "The World Congress passes {name}, option {amount}, on {target}.",
    "message": "{role} to {other}: {words}",
    "eliminated": "{role} is eliminated.",
    "conceded": "{role} concedes.",
}
_FOR_ANALYSIS = {"completed", "learned", "era", "government", "pantheon", "unit_lost", "deserted", "deal"}
_FOR_ANALYSIS |= {"great_person", "age", "suzerain_gained", "converted", "concert", "spy_succeeded", "spy_caught"}
"""Too many to read, so they have no text and no audience. What a call's reply says already is left out altogether."""


class Deed(Event, omit_defaults=True):
    """Something that a civilization did or suffered. `other` is a role, `barbarians`, `free_cities` or a city-state.

    A resolution's `role` is its target, if that is a civilization, and `amount` its option.
    """

    turn: int
    kind: str
    role: str
    other: str = ""
    what: str = ""
    city: str = ""
    at: tuple[int, int] | None = None
    amount: int = 0
    detail: str = ""

    def text(self) -> str:
        if self.kind not in _STORIES:
            return ""
        story = _STORIES[self.kind].format(
            role=self.role.title(),
            other=self.other.replace("_", " ").title() or "empty land",
            amount=self.amount,
            target=name_of(self.detail) if self.detail in RULES.entries else self.role.title(),
            city=self.city,
            at="({},{})".format(*self.at) if self.at else "",
            name=title_of(self.what),
            words=quote(self.what),
        )
        return f"Turn {self.turn}: {story}"


class Reflected(Event):
    """A seat wrote in its diary. `notes` is the whole entry, so a later one of the same turn replaces it."""

    turn: int
    role: str
    notes: dict[str, str]

    def text(self) -> str:
        notes = (f"{field}: {quote(note)}" for field, note in self.notes.items())
        return "\n".join([f"Turn {self.turn}: {self.role.title()} writes in its diary.", *notes])


class Shown(Event):
    """What a seat's brief holds unasked as its turn begins: its parts, and the warnings among its notifications."""

    turn: int
    role: str
    parts: tuple[str, ...]
    warnings: tuple[str, ...]

    def text(self) -> str:
        return ""


class Loaded(Event):
    """A seat loaded a save. Frames and events then go on from the start of `to_turn`."""

    turn: int
    role: str
    to_turn: int

    def text(self) -> str:
        return f"Turn {self.turn}: a save is loaded, and the game goes back to turn {self.to_turn}."


class Scoreboard(Event):
    """For those who watch: no seat is told. `details` has each role's cities, technologies and military."""

    turn: int
    scores: dict[str, float]
    details: dict[str, list[float]]

    def text(self) -> str:
        rows = (
            f"{role.title()} {score:g} ({'/'.join(f'{figure:g}' for figure in self.details[role])})"
            for role, score in self.scores.items()
        )
        return f"Turn {self.turn} scores (cities/techs/military): {', '.join(rows)}"


def scoreboard(turn: int, standings: Sequence[Standing]) -> Scoreboard:
    details = {each.role: list(each.details.values()) for each in standings}
    return Scoreboard(NOBODY, turn, {each.role: each.score for each in standings}, details)


class GameOver(Event):
    """Told once to the winner, and once to everyone else. A tie on score has no winner."""

    turn: int
    victory: str
    winner: str | None

    def text(self) -> str:
        if self.winner is None:
            return f"GAME OVER — DRAW. The highest score is shared after turn {self.turn}."
        win = f"{self.winner.title()} wins a {self.victory} victory on turn {self.turn}"
        if self.audience == (self.winner,):
            return f"GAME OVER — VICTORY. {win}."
        return f"GAME OVER — DEFEAT. Everyone else loses, as {win}."


class _Fact(NamedTuple):
    """A notice from no one's side, so that all who are told of one thing give the same fact."""

    kind: str
    actor: int | None
    other: int | None = None
    what: str = ""
    city: str = ""
    at: int | None = None
    amount: int = 0
    detail: str = ""


def deeds(log: Iterable[tuple[int, int, Notice]], roles: Mapping[int, str], grid: Grid) -> list[Deed]:
    """One event for each fact, heard by those who were told of it with every name in it."""
    facts: list[tuple[int, _Fact, list[int]]] = []
    for turn, player, notice in log:
        fact = _fact(player, notice)
        if fact is None or tiles.NOBODY in (fact.actor, fact.other):
            continue
        hearers = next((hearers for _, known, hearers in facts if known == fact and player not in hearers), None)
        if hearers is None:
            facts.append((turn, fact, [player]))
        else:
            hearers.append(player)

    def role(player: int | None) -> str:
        return "" if player is None else roles[player]

    return [
        Deed(
            tuple(map(role, sorted(hearers))) if fact.kind in _STORIES else NOBODY,
            *(turn, fact.kind, role(fact.actor), role(fact.other), fact.what, fact.city),
            None if fact.at is None else grid.xy(fact.at),
            *(fact.amount, fact.detail),
        )
        for turn, fact, hearers in facts
    ]


def _fact(player: int, notice: Notice) -> _Fact | None:
    kind, what, other = notice.kind, notice.what, notice.other
    match kind:
        case "completed" if RULES.is_wonder(what):
            return _Fact("wonder_built", player, what=what)
        case "completed" if RULES.is_space_project(what):
            return _Fact("space_project", player, what=what)
        case "completed" if what in RULES.projects and RULES.projects[what].once:
            return _Fact("nuclear_project", player, what=what)
        case "wonder_built" | "space_project" | "nuclear_project" | "great_person" | "eliminated" | "conceded":
            return _Fact(kind, other, what=what)
        case "recruited":
            return _Fact("great_person", player, what=what)
        case "religion_founded" | "religion_born":
            return _Fact("religion_founded", player if other is None else other, what=what)
        case "nuclear_launch":
            return _Fact("nuclear_strike", player, other, what, at=notice.at)
        case "nuclear_strike" | "nuclear_intercepted":
            return _Fact(kind, other, notice.third, what, at=notice.at)
        case "resolution_passed":
            return _Fact(kind, other, what=what, amount=notice.amount, detail=notice.detail)
        case "city_joined":
            return _Fact("city_flipped", player, city=notice.city, at=notice.at)
        case "met" if other is not None:
            return _Fact(kind, min(player, other), max(player, other))
        case "gesture_made" | "gesture_received" if what == "denounce":
            return _Fact(what, *((player, other) if kind == "gesture_made" else (other, player)))
        case "war_declared" | "war_received":
            attacker, victim = (player, other) if kind == "war_declared" else (other, player)
            return _Fact("war", attacker, victim, what)
        case "war_between" | "peace_between":
            return _Fact(kind.removesuffix("_between"), other, notice.third, what)
        case "they_accepted":
            return _Fact(what, player, other, notice.detail)
        case "you_accepted":
            return _Fact(what, other, player, notice.detail)
        case "message_sent":
            return _Fact("message", player, other, what)
        case "message":
            return _Fact("message", other, player, what)
        case "city_lost":
            return _Fact("city_captured", other, player, "", notice.city, notice.at)
        case "city_returned":
            return _Fact("city_liberated", other, player, "", notice.city, notice.at)
        case _ if kind in _STORIES or kind in _FOR_ANALYSIS:
            return _Fact(kind, player, other, what, notice.city, notice.at)
    return None
