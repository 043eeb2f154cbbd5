"""Makes the record's frames and deeds, in the same form as our own game's."""

from collections.abc import Iterable

from msgspec.structs import replace

from longgame.core.events import NOBODY
from longgame.core.game import Data, Standing, rank
from longgame.games.civ import chronicle, frames
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.civ6.census import Census, civs_of, others_of
from longgame.games.civ.civ6.chart import Scanner
from longgame.games.civ.civ6.news import Told
from longgame.games.civ.civ6.orders import Civ6Realm
from longgame.games.civ.rules.shown import showing


class Scribe:
    """For one load of the game. Its first frame has the whole map."""

    def __init__(self, realm: Civ6Realm, role: str) -> None:
        self._realm, self._role = realm, role
        self.census = Census.take(realm.bridge)
        self.names = self.census.names(realm.player, role)
        self._scanner = Scanner(realm.bridge, "canvas")
        self._tiles: dict[int, Tile] = {}
        self._canvas: frames.Canvas | None = None

    def frame(self, turn: int) -> Data:
        realm, census = self._realm, self.census
        self._tiles.update(self._scanner.scan(list[tuple[int, Tile]]))
        civs = civs_of(realm.bridge, census, realm.rules, self.names, realm.setup.victories)
        frames.add_score_race(civs, turn, realm.turns)
        era, tiles = realm.era().era, list(self._tiles.values())
        if self._canvas:
            self._canvas.redraw(tiles)
        self._canvas = self._canvas or frames.Canvas(tiles)
        heading = frames.heading(realm.grid, realm.rules, realm.setup.victories, era, self._canvas)
        return heading | {"civs": civs} | others_of(census, realm.rules)

    def deeds(self, turn: int, told: Iterable[Told]) -> list[chronicle.Deed]:
        """Of all who heard of a deed, only the one civilization has a seat."""
        names = self.names
        # A reply may name a player who is not yet in the census, such as the Free Cities.
        log = [(turn, whose, notice) for whose, notice in told if {notice.other, notice.third} <= {None, *names}]
        with showing(self._realm.rules):
            deeds = chronicle.deeds(log, names, self._realm.grid)
        return [replace(deed, audience=(self._role,) if self._role in deed.audience else NOBODY) for deed in deeds]

    def standings(self, winners: Iterable[int] = (), conceded: bool = False) -> list[Standing]:
        """Of every civilization, best first."""
        figures, player = self.census.figures, self._realm.player
        merits = {
            self.names[each]: (each in winners, civ.playing and not (conceded and each == player), civ.score)
            for each, civ in figures.items()
        }
        civs = {self.names[each]: civ for each, civ in figures.items()}
        return [
            Standing(name, place, civ.score, {"cities": civ.cities, "techs": civ.techs, "military": civ.military})
            for name, place in rank(merits).items()
            for civ in [civs[name]]
        ]
