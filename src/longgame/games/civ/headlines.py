"""What makes the papers in Civ."""

from longgame.core.game import Data
from longgame.core.press import Press, Story
from longgame.core.text import series
from longgame.games.civ.tools.words import title_of


def report(event: str, data: Data) -> Story | None:
    if event == "end":
        return Story("victory", {"civ": series(role.title() for role in data["winners"])})
    if event != "deed" or data["kind"] not in PRESS.templates:
        return None
    what = data.get("what", "")
    facts = {
        "civ": data["role"].title(),
        "other": data.get("other", "").replace("_", " ").title() or "empty land",
        "name": title_of(what),
    }
    return Story(data["kind"], facts)


PRESS: Press = Press.beside(__file__, report)
