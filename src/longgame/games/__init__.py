"""The games. Each is found through the `longgame.games` entry point, whether it is ours or a third party's."""

from importlib.metadata import entry_points

from longgame.core.errors import BadInput, unknown
from longgame.core.rulebook import Rulebook
from longgame.core.text import slug

_GROUP = "longgame.games"


def game_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def find_game(name: str) -> Rulebook:
    for entry_point in entry_points(group=_GROUP, name=slug(name)):
        rulebook: Rulebook = entry_point.load()
        if rulebook.name != entry_point.name:
            # A record names its game by the rulebook, and could then never be resumed.
            raise BadInput(
                f"The entry point {entry_point.name} leads to a rulebook named {rulebook.name}. Use one name."
            )
        return rulebook
    raise BadInput(unknown("game", name, game_names()))
