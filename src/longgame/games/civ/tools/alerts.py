"""The warnings that CivBench pushes at the start of a turn."""

from collections.abc import Iterator
from typing import NamedTuple

from longgame.games.civ.api.affairs import Prospects
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Overview, OwnCity, Standing
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.units import describe_stranger
from longgame.games.civ.tools.victory import projects_done, religious_race, space_race
from longgame.games.civ.tools.words import Peoples, at_most, listed, name_of, number, turns

_COMPARISON_EVERY = 5
_BANKRUPTCY_HORIZON = 20
_THREAT_RADIUS = 4
_MOST_THREATS = 6
_NEARLY_CONVERTED = 0.9
_DIPLOMATIC_LEVELS = (
    (18, "imminent", "DIPLOMATIC VICTORY IMMINENT"),
    (15, "threat", "DIPLOMATIC VICTORY THREAT"),
    (10, "race", "Diplomatic race"),
)
_LOYALTY_CRISIS, _LOW_LOYALTY = -5, 30


class Alert(NamedTuple):
    """`name` is for the record: its kind and, after a colon, the rival that it is about."""

    name: str
    text: str


def alerts(realm: Realm) -> list[Alert]:
    now, cities = realm.overview(), realm.cities()
    found = [*_space_race(realm, now), *_creeping_races(realm, now), *_threats(realm, cities)]
    found += [*_loyalty(realm, cities), *_housekeeping(realm, now, cities)]
    if now.turn % _COMPARISON_EVERY == 0:
        rivals = [rival.standing for rival in realm.rivals() if rival.standing.playing]
        found += _comparisons(realm.standing(), rivals) if rivals else ()
    return [alert for alert in found if alert.text]


def _about(kind: str, rival: Standing | Prospects) -> str:
    return f"{kind}:{RULES.civilizations[rival.civ].role}"


def _space_race(realm: Realm, now: Overview) -> Iterator[Alert]:
    for rival in realm.space_racers() if "science" in now.victories else ():
        progress = f"{name_of(rival.civ)} has {space_race(rival)}"
        if projects_done(rival) >= len(RULES.space_race) - 1:
            yield Alert(_about("science_imminent", rival), f"SCIENCE VICTORY IMMINENT: {progress}")
        else:
            yield Alert(_about("science_race", rival), f"Science race: {progress}")


def _creeping_races(realm: Realm, now: Overview) -> Iterator[Alert]:
    """As in CivBench, nothing warns of a culture victory."""
    for rival in realm.prospects()[1:] if "religious" in now.victories or "diplomatic" in now.victories else ():
        name, points = name_of(rival.civ), rival.diplomatic_points
        if "religious" in now.victories and rival.converted_civs >= max(2, rival.civs_playing - 1):
            level = "imminent" if rival.progress["religious"] >= _NEARLY_CONVERTED else "threat"
            text = f"RELIGIOUS VICTORY {level.upper()}: {name} has {religious_race(rival)}"
            yield Alert(_about(f"religious_{level}", rival), text)
        for least, level, heading in _DIPLOMATIC_LEVELS if "diplomatic" in now.victories else ():
            if points >= least:
                text = f"{heading}: {name} has {points}/{RULES.numbers.congress.points} points"
                yield Alert(_about(f"diplomatic_{level}", rival), text)
                break


def _loyalty(realm: Realm, cities: list[OwnCity]) -> Iterator[Alert]:
    for city in cities:
        if city.loyalty < RULES.numbers.loyalty.full and not city.capital:
            rate = sum(amount for _, amount in realm.loyalty(city.id))
            if rate < _LOYALTY_CRISIS or (rate < 0 and city.loyalty < _LOW_LOYALTY):
                left = turns(-(city.loyalty // rate))
                yield Alert("loyalty", f"LOYALTY: {city.name} has {city.loyalty} ({rate}/turn), and revolts in {left}")


def _threats(realm: Realm, cities: list[OwnCity]) -> Iterator[Alert]:
    peoples, grid = Peoples(realm), realm.grid
    rows = [
        describe_stranger(realm, unit, peoples)
        for unit in realm.foreign_units()
        if unit.hostile
        and RULES.class_of(unit.kind).attack
        and any(grid.distance(unit.at, city.at) <= _THREAT_RADIUS for city in cities)
    ]
    yield Alert("threats", listed("THREAT near your cities", at_most(_MOST_THREATS, rows), "; "))


def _housekeeping(realm: Realm, now: Overview, cities: list[OwnCity]) -> Iterator[Alert]:
    holdings, trade = realm.holdings(), realm.trade()
    yield Alert("starving", listed("Starving", (city.name for city in cities if city.food_surplus < 0)))
    full = (name for name, stock in holdings.stockpiles.items() if stock >= holdings.stockpile_cap)
    yield Alert("stockpile_full", listed("Stockpile at its cap", full))
    if now.income.gold < 0 and (left := int(now.gold / -now.income.gold)) <= _BANKRUPTCY_HORIZON:
        yield Alert("bankruptcy", f"Gold runs out in {turns(left)}, and then units desert")
    if len(trade.routes) < trade.capacity:
        yield Alert("idle_routes", f"Trade routes: only {len(trade.routes)} of {trade.capacity} running")


def _comparisons(ours: Standing, rivals: list[Standing]) -> Iterator[Alert]:
    ahead = [rival for rival in rivals if rival.science > ours.science]
    leader = max(ahead, key=lambda rival: rival.science, default=None)
    lead = f", and {name_of(leader.civ)} {number(leader.science)}" if leader else ""
    place = f"{len(ahead) + 1} of {len(rivals) + 1}"
    yield Alert("science_rank", f"Science rank: {place}. You make {number(ours.science)} a turn{lead}.")
    for rival in rivals:
        if rival.military >= 2 * max(ours.military, 1):
            text = f"Outgunned: {name_of(rival.civ)} has military {rival.military} to your {ours.military}"
            yield Alert(_about("outgunned", rival), text)
