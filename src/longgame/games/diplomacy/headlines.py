"""What makes the papers in Diplomacy."""

from collections import Counter

from longgame.core.game import Data
from longgame.core.press import Press, Story
from longgame.games.diplomacy.engine.geography import PROVINCE_OF, PROVINCES
from longgame.games.diplomacy.wording import named

_FEARED = 14
"""With so many centres, a power's lead is greater news than who took what."""


def report(event: str, data: Data) -> Story | None:
    match event:
        case "game_ended":
            return Story("solo", {"power": named(data["winner"])}) if data["winner"] else Story("peace")
        case "eliminated":
            return Story("eliminated", {"power": named(data["power"])})
        case "centers_changed":
            return _conquest([capture for capture in data["captures"] if capture["taker"]], data["counts"])
        case "orders_resolved" if data["phase"].endswith("M"):
            return _campaign(named(data["power"]), data["results"])
    return None


def _conquest(captures: list[Data], counts: dict[str, int]) -> Story | None:
    if not captures:
        return None
    taker, taken = Counter(capture["taker"] for capture in captures).most_common(1)[0]
    facts = {"power": named(taker), "taken": taken, "held": counts[taker]}
    if counts[taker] >= _FEARED and counts[taker] == max(counts.values()):
        return Story("feared", facts)
    if taken > 1:
        return Story("conquests", facts)
    capture = max(captures, key=lambda capture: bool(capture["loser"]))
    facts = {"power": named(capture["taker"]), "place": _place(capture["center"])}
    return Story("capture", facts | {"loser": named(capture["loser"])}) if capture["loser"] else Story("claim", facts)


def _campaign(power: str, results: list[Data]) -> Story:
    if routed := [result for result in results if result.get("dislodged_by")]:
        return Story("dislodged", {"power": power, "place": _place(routed[0]["unit"])}, len(routed))
    moves = [result for result in results if " - " in result["order"] and result["order"].split()[2] == "-"]
    if made := sum(result["outcome"] == "succeeded" for result in moves):
        return Story("march", {"power": power}, made)
    return Story("quiet")


def _place(unit_or_location: str) -> str:
    return PROVINCES[PROVINCE_OF[unit_or_location.split()[-1]]].name


PRESS = Press.beside(__file__, report)
