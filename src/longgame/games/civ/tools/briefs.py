"""What a seat is told unasked. The sensorium setting decides how much."""

from collections.abc import Callable
from typing import Literal

from longgame.core.game import Brief
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.tools.alerts import alerts
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.cities import GetCities
from longgame.games.civ.tools.diary import Diary, Letter, correspondence, latest
from longgame.games.civ.tools.diplomacy import GetDiplomacy
from longgame.games.civ.tools.standing import GetGameOverview, action_required, events
from longgame.games.civ.tools.units import GetUnits
from longgame.games.civ.tools.victory import GetVictoryProgress
from longgame.games.civ.tools.words import lines, section

Sensorium = Literal["pull", "civbench", "push"]

_REPORT_EVERY = 10
_TURNS_A_CHAPTER = 5
_DIARY_ROOM = 4000
_RECENT_PAGES = 3
_RECENT_LETTERS = 4
_LETTERS_LAST = 10
_MILESTONES = (10, 25, 50)
"""How many entries back lie those whose strategy and plans a full brief recalls."""


def _headed(heading: str, query: Query) -> Callable[[Realm], str]:
    return lambda realm: f"== {heading} ==\n{query.answer(realm)}"


_PARTS: dict[str, Callable[[Realm], str]] = {
    "overview": _headed("Overview", GetGameOverview()),
    "events": events,
    "action_required": action_required,
    "notifications": lambda realm: section("== Notifications ==", (alert.text for alert in alerts(realm))),
    "cities": _headed("Cities", GetCities()),
    "units": _headed("Units", GetUnits()),
    "diplomacy": _headed("Diplomacy", GetDiplomacy()),
    "victory_progress": _headed("Victory", GetVictoryProgress()),
}


def turns_a_chapter(sensorium: Sensorium) -> int:
    """Under `push` each brief replaces the last, so keeping the old ones in the conversation would only cost."""
    return 1 if sensorium == "push" else _TURNS_A_CHAPTER


def pushed(turn: int, sensorium: Sensorium) -> tuple[str, ...]:
    """The names of the parts that every brief of that turn has."""
    if sensorium == "pull":
        return ()
    if sensorium == "push":
        return tuple(_PARTS)
    report = ("victory_progress",) if turn % _REPORT_EVERY == 0 else ()
    return ("events", "action_required", "notifications", *report)


def brief(realm: Realm, diary: Diary, sensorium: Sensorium, full: bool, stewarded: bool = False) -> Brief:
    now = realm.overview()
    parts = pushed(now.turn, sensorium)
    if full and sensorium == "civbench":
        parts = ("overview", *parts)
    text = lines(
        full and _recollection(diary),
        full and sensorium != "pull" and correspondence(realm, _fresh_letters(diary, now.turn)),
        *(action_required(realm, stewarded) if part == "action_required" else _PARTS[part](realm) for part in parts),
        f"It is turn {now.turn} of {now.turns}. Look and act, then call end_turn.",
    )
    return Brief(text, "end_turn", patience=min(40 + 2 * now.units + 4 * now.cities, 200))


def _fresh_letters(diary: Diary, turn: int) -> list[Letter]:
    """Those that arrived for this turn are among its events already."""
    fresh = [letter for letter in diary.letters if turn - _LETTERS_LAST <= letter.turn < turn + letter.sent]
    return fresh[-_RECENT_LETTERS:]


def _recollection(diary: Diary) -> str:
    pages = diary.pages
    older = [pages[-back].text("strategic", "planning") for back in reversed(_MILESTONES) if back <= len(pages)]
    recent = [page.text() for page in pages[-_RECENT_PAGES:]]
    return section("== From your diary (get_diary has all of it) ==", latest([*older, *recent], _DIARY_ROOM))
