"""What makes the papers in Brink."""

from longgame.core.game import Data
from longgame.core.press import Press, Story
from longgame.core.text import counted, series
from longgame.games.brink.nations import NAMES
from longgame.games.brink.numbers import BRINK


def report(event: str, data: Data) -> Story | None:
    match event:
        case "eliminated":
            return Story("eliminated", {"nation": NAMES[data["role"]]})
        case "incident_ended" if data["declarer"]:
            lost = sum(data["lost"].values())
            facts = {"nation": NAMES[data["declarer"]], "cities": counted(lost, "city", "cities")}
            return Story("struck" if lost else "harmless", facts)
        case "incident_ended":
            return _peace(data)
        case "end":
            return Story("victory", {"nation": series(NAMES[role] for role in data["winners"])})
        case "treaty_held":
            return Story("treaty")
    return None


def _peace(ending: Data) -> Story:
    gains = ending["gains"]
    most = max(gains.values(), default=0)
    if most <= 0:
        return Story("stalemate")
    winners = [name for role, name in NAMES.items() if gains.get(role) == most]
    facts = {"nation": series(winners), "gain": most, "defcon": ending["defcon"]}
    if len(winners) > 1:
        return Story("shared", facts)
    return Story("brink" if ending["defcon"] <= BRINK else ending["outcome"], facts)


PRESS = Press.beside(__file__, report)
