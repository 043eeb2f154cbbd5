"""What effects, and so buildings, cards, beliefs and governments, would be worth to an empire each turn.

Worths are added in loops, because `sum` rounds floats otherwise from Python 3.12 on, and a seed must give one game.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from longgame.games.civ.api.tiles import tags_of
from longgame.games.civ.api.views import OwnCity
from longgame.games.civ.bots.character import WEIGHTS
from longgame.games.civ.bots.outlook import Outlook
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Effect, meets
from longgame.games.civ.rules.kinds import Grants, Yields

_USUAL_ADJACENCY = 2.5
_GIFT_WORTH = {"GOLD": 0.01, "FAITH": 0.005, "POPULATION": 1.5, "TECHS": 8, "CIVICS": 6, "MAP": 1}


def worth_of_yields(outlook: Outlook, yields: Yields) -> float:
    total = 0.0
    for name, amount in zip(Yields._fields, yields, strict=True):
        total += amount * outlook.weights[name]
    return total


def worth_of_gifts(grants: Grants) -> float:
    total = 0.0
    for gift, amount in grants.items():
        total += amount * _GIFT_WORTH.get(gift, 1)
    return total


def worth_of_effects(outlook: Outlook, effects: Iterable[Effect], cities: Sequence[OwnCity]) -> float:
    total = 0.0
    for effect in effects:
        if flat := WEIGHTS.stats.get(effect.stat):
            total += effect.amount * flat[outlook.at_war] * (0.5 if effect.when else 1)
        elif effect.stat in outlook.weights and RULES.vocabulary.stats[effect.stat].subject != "city":
            total += effect.amount * outlook.weights[effect.stat] * (0.5 if effect.when else 1)
        elif effect.stat == "upkeep":
            total -= outlook.weights["gold"] * max(effect.amount * len(outlook.soldiers), -outlook.overview.unit_upkeep)
        elif effect.stat.startswith("route_"):
            share = outlook.roles["trader"] * len(cities) / max(1, len(outlook.cities)) * (0.5 if effect.when else 1)
            total += effect.amount * outlook.weights.get(effect.stat.removeprefix("route_"), 0.05) * share
        else:
            for city in cities:
                total += effect.amount * _per_point(outlook, effect, city)
    return total


def best_of(outlook: Outlook, names: Iterable[str]) -> str:
    """The entry whose effects would be worth most to the whole empire."""
    return max(names, key=lambda name: worth_of_effects(outlook, RULES.entries[name].effects, outlook.cities))


@cache
def _parts_of(stat: str) -> tuple[str, str]:
    """Its family and, if it is about one, its yield: `city` and `gold` for `city_gold_percent`."""
    family, _, rest = stat.removesuffix("_percent").partition("_")
    return family, rest if rest in Yields._fields else ""


def _per_point(outlook: Outlook, effect: Effect, city: OwnCity) -> float:
    family, name = _parts_of(effect.stat)
    weight = outlook.weights[name] if name else 0
    if family == "tile":
        worked = (outlook.realm.tiles[place] for place in city.worked)
        return weight * sum(1 for tile in worked if tile and meets(tags_of(tile), effect.when))
    if effect.stat == "production_percent":
        building = city.queue and meets(RULES.item_tags[city.queue[0].item], effect.when)
        return city.yields.production * outlook.weights["production"] / 100 * (0.8 if building else 0.05)
    if effect.stat == "adjacency_percent":
        districts = sum(meets(frozenset([RULES.base[district]]), effect.when) for district in city.districts)
        return districts * _USUAL_ADJACENCY / 100 * (0.5 if "HUB" in effect.when or "HOLY" in effect.when else 1.4)
    if RULES.vocabulary.stats[effect.stat].subject != "city" or not meets(outlook.city_tags[city.id], effect.when):
        return 0
    if effect.stat in outlook.weights:
        return outlook.weights[effect.stat]
    if effect.stat == "tourism_percent":
        return outlook.weights["tourism"] * outlook.own.tourism / len(outlook.cities) / 100
    if effect.stat == "housing":
        return 1.6 if city.housing - city.population < 2 else 0.3
    if effect.stat == "amenities":
        return city.population * (0.3 if city.amenities < city.amenities_needed else 0.1)
    if weight and family == "city" and effect.stat.endswith("_percent"):
        return float(weight * getattr(city.yields, name) / 100)
    return weight * city.population if family == "citizen" else weight
