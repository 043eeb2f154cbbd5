"""What happened between two turns, worked out from how things stood before and after."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import FREE_CITIES, NOBODY
from longgame.games.civ.api.views import OwnCity, OwnUnit
from longgame.games.civ.civ6.census import Census
from longgame.games.civ.civ6.orders import Civ6Realm

_MOST_NOTIFICATIONS = 15
_WORLD_NEWS = ("wonder_built", "space_project", "religion_born", "eliminated", "war_between", "peace_between")

Told = tuple[int, Notice]
"""A notice, and the player whose it is."""


class Moment(NamedTuple):
    census: Census
    units: dict[int, OwnUnit]
    cities: dict[int, OwnCity]
    notifications: dict[int, str]

    @classmethod
    def now(cls, realm: Civ6Realm) -> "Moment":
        realm.forget()
        return cls(
            Census.take(realm.bridge),
            {unit.id: unit for unit in realm.units()},
            {city.id: city for city in realm.cities()},
            {each.id: each.text for each in realm.notifications() if not each.blocking},
        )


def between(begun: Census, before: Moment, after: Moment, player: int) -> tuple[list[Notice], list[Told]]:
    """The player's news, which names no one whom it has not met, and the whole truth for the record.

    `before` is as the last turn ended, since the player's own deeds are told as it does them. Whom it met is not, so
    that is counted from how things stood as the turn had `begun`.
    """
    old, new = before.census, after.census
    met = {player, *new.estates[player].met}

    def masked(other: int | None) -> int | None:
        return other if other is None or other in met or other not in new.figures else NOBODY

    told = [
        *_meetings(begun, new),
        *_cities(old, new),
        *_courts(old, new),
        *((player, notice) for notice in _at_home(before, after)),
    ]
    told += _wars(old, new, player)
    for notice in _feats(old, new):
        if notice.other != player and notice.other is not None:
            told.append((player if notice.other in met else notice.other, notice))
    news = [
        replace(notice, other=masked(notice.other), third=masked(notice.third))
        for whose, notice in told
        if whose == player or notice.kind in _WORLD_NEWS
    ]
    fresh = [text for key, text in after.notifications.items() if key not in before.notifications]
    return news + [Notice("announced", text[:400]) for text in fresh[:_MOST_NOTIFICATIONS]], told


def _meetings(old: Census, new: Census) -> Iterator[Told]:
    for player in new.figures:
        strangers = set(new.estates[player].met) - set(old.estates[player].met)
        yield from ((player, Notice("met", other=other)) for other in sorted(strangers))


def _cities(old: Census, new: Census) -> Iterator[Told]:
    owners = {town.at: player for player, estate in old.estates.items() for town in estate.city_list}
    for player, estate in new.estates.items():
        for town in estate.city_list:
            loser = owners.get(town.at)
            if loser is None and player in new.figures:
                yield player, Notice("founded", at=town.at, city=town.name)
            elif loser is None or loser == player:
                continue
            elif player == FREE_CITIES:
                yield loser, Notice("city_revolted", at=town.at, city=town.name)
            elif loser == FREE_CITIES:
                yield player, Notice("city_joined", at=town.at, city=town.name)
            else:
                yield loser, Notice("city_lost", at=town.at, city=town.name, other=player)


def _courts(old: Census, new: Census) -> Iterator[Told]:
    for player in new.figures:
        was, now = old.estates[player], new.estates[player]
        yield from ((player, Notice("learned", subject)) for subject in sorted(now.known - was.known))
        if now.era and now.era != was.era:
            yield player, Notice("era", now.era)
        if now.government and now.government != was.government:
            yield player, Notice("government", now.government)


def _feats(old: Census, new: Census) -> Iterator[Notice]:
    standing = {wonder for estate in old.estates.values() for wonder in estate.wonders}
    for player, now in new.figures.items():
        was = old.figures[player]
        yield from (Notice("wonder_built", w, other=player) for w in new.estates[player].wonders if w not in standing)
        yield from (Notice("space_project", p, other=player) for p in now.space_projects if p not in was.space_projects)
        if now.religion and not was.religion:
            yield Notice("religion_born", now.religion, other=player)
        if was.playing and not now.playing:
            yield Notice("eliminated", other=player)


def _wars(old: Census, new: Census, player: int) -> Iterator[Told]:
    met = new.estates[player].met
    for first, second in combinations(new.figures, 2):
        was, now = second in old.estates[first].wars, second in new.estates[first].wars
        if was == now or not (new.figures[first].playing and new.figures[second].playing):
            continue
        actor, other = (second, first) if first in new.estates[second].attacked else (first, second)
        if now and player == actor:
            yield player, Notice("war_declared", "war", other=other)
        elif now and player == other:
            yield player, Notice("war_received", "war", other=actor)
        else:
            hearer = player if {actor, other} <= {player, *met} else actor
            yield hearer, Notice("war_between" if now else "peace_between", other=actor, third=other)


def _at_home(before: Moment, after: Moment) -> Iterator[Notice]:
    recruits = [unit for key, unit in after.units.items() if key not in before.units]
    for key, city in after.cities.items():
        if not (was := before.cities.get(key)):
            continue
        if city.population != was.population:
            grew = city.population > was.population
            if grew or was.food_surplus < 0:
                yield Notice("grew" if grew else "starved", amount=city.population, city=city.name)
        if was.queue:
            yield from _completed(was, city, recruits)
    for key, unit in before.units.items():
        now = after.units.get(key)
        if now is None and unit.order != "spy":
            yield Notice("unit_lost", unit.kind, at=unit.at, unit=key)
        elif now and now.health < unit.health:
            yield Notice("wounded", unit.kind, unit.health - now.health, now.at, key)


def _completed(was: OwnCity, city: OwnCity, recruits: list[OwnUnit]) -> Iterator[Notice]:
    """A wonder that a rival finished first leaves the queue too, so each kind of item needs its own evidence."""
    item = was.queue[0].item
    if len(city.queue) == len(was.queue) and city.queue[0].item == item:
        return
    if item.startswith("UNIT_"):
        if unit := next((unit for unit in recruits if unit.kind == item), None):
            recruits.remove(unit)
            yield Notice("completed", item, at=unit.at, unit=unit.id, city=city.name)
    elif item.startswith("BUILDING_") and item not in city.buildings:
        yield Notice("cancelled", item, city=city.name)
    else:
        yield Notice("completed", item, city=city.name)
