"""Legal calls that between them use every tool but `concede` and those that load."""

from collections.abc import Iterable, Iterator

from longgame.core.tools import Tool
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools import cities, great_people, land, saves, trade, units
from longgame.games.civ.tools.desk import TOOLS, EndTurn
from longgame.games.civ.tools.lookup import GetRules
from longgame.games.civ.tools.translation import call_for


def sample_calls(realm: Realm, sample: Iterable[commands.Command]) -> Iterator[Tool]:
    """`sample` is a selection of the commands that are legal now."""
    yield from sample_queries(realm)
    yield from (call_for(realm, command) for command in sample if not isinstance(command, commands.Concede))
    yield from (units.SkipRemainingUnits(), saves.DismissPopup())
    if idle := [units.Order(unit.id, "skip") for unit in realm.units() if unit.idle]:
        yield units.OrderUnits(idle[:2])
    yield EndTurn("Waited.", "Level.", "None.", "Found a city.", "Peace holds.", force=bool(realm.blockers()))


def sample_queries(realm: Realm) -> Iterator[Tool]:
    yield from (
        tool() for tool in TOOLS if tool.read_only and len(tool.__struct_fields__) == len(tool.__struct_defaults__)
    )
    yield GetRules("UNIT_ARCHER, combat")
    centre = realm.grid.xy(realm.grid.size // 2 + realm.grid.width // 2)
    for unit in realm.units()[:1]:
        yield land.GetMapArea(*realm.grid.xy(unit.at))
        yield land.GetSettleAdvisor(unit.id)
        yield units.GetPathingEstimate(unit.id, *centre)
        yield units.GetUnitPromotions(unit.id)
    for city in realm.cities()[:1]:
        yield cities.GetCityProduction(city.id)
        yield cities.GetPurchasableTiles(city.id)
        yield cities.GetDistrictAdvisor(city.id, "DISTRICT_CAMPUS")
        yield cities.GetWonderAdvisor(city.id, next(filter(RULES.is_wonder, RULES.buildings)))
    yield from (trade.GetTradeOptions(rival.standing.player) for rival in realm.rivals()[:1])
    yield from (trade.GetTradeDestinations(trader) for trader in realm.trade().idle_traders[:1])
    yield from (great_people.GetGpAdvisor(unit.id) for unit in realm.units() if unit.identity in RULES.great_people)
