"""The events that only the real game has. Those that no one hears are what a resumed match goes on from."""

from longgame.core.events import Event
from longgame.core.game import Data, Standing
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.api.views import Sighting
from longgame.games.civ.rules.kinds import Yields
from longgame.games.civ.tools.diary import Page


class Began(Event):
    """A turn began. `mark` is the match's name in the game, and `save` is None if the game confirmed none."""

    turn: int
    mark: str
    save: str | None
    news: list[Notice]
    standing: Standing

    def text(self) -> str:
        return ""


class Filed(Event):
    """The diary's page for a turn, with the figures that head it."""

    page: Page

    def text(self) -> str:
        return ""


class Errands(Event):
    """All the orders that now wait for their units to arrive, each with the name of its class."""

    orders: list[tuple[str, Data]]

    def text(self) -> str:
        return ""


class Charted(Event):
    """What has changed in the seat's knowledge of the map. `razed` are the places where it found a city gone."""

    land: list[tuple[int, Tile, Yields]]
    cities: list[Sighting]
    razed: list[int]

    def text(self) -> str:
        return ""


class BrokeDown(Event):
    """The game crashed, hung, or was found to be elsewhere than the record left it."""

    turn: int
    reason: str

    def text(self) -> str:
        return f"Turn {self.turn}: the game was lost. {self.reason}"
