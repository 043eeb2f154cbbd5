"""One civilization's whole window on the game, whatever back end runs it."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from longgame.games.civ.api import affairs, views
from longgame.games.civ.api.commands import Command, Terms
from longgame.games.civ.api.grid import Grid
from longgame.games.civ.api.notices import Fight, Notice
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.rules.kinds import Yields


class Realm(Protocol):
    """Every answer is as of now. An unknown id raises `Illegal`, with the ids that exist."""

    @property
    def player(self) -> int: ...

    @property
    def civ(self) -> str: ...

    @property
    def turn(self) -> int: ...

    def do(self, command: Command) -> list[Notice]:
        """Carry out a command and return all that it brought about.

        Raises `Illegal`, with nothing changed and what would be legal in its message.
        """

    def obstacle(self, command: Command) -> str | None:
        """Why `do` would refuse the command, or None. It is the same check."""

    def rest_idle_units(self) -> list[Notice]:
        """Each fortifies if it can, and otherwise skips this turn."""

    def overview(self) -> views.Overview: ...

    def news(self) -> Sequence[Notice]:
        """What happened between the end of the last turn and the start of this one."""

    def blockers(self) -> list[views.Blocker]: ...

    # The map

    @property
    def grid(self) -> Grid: ...

    @property
    def tiles(self) -> Sequence[Tile | None]:
        """Each place as it was last seen, or None. Resources not yet understood are left out."""

    def in_sight(self, place: int) -> bool: ...

    def tile_yields(self, place: int) -> Yields:
        """What a citizen of this civilization would get from a known tile."""

    def landmarks(self) -> Mapping[int, str]:
        """The known villages and barbarian camps, by place."""

    def foreign_units(self) -> list[views.ForeignUnit]:
        """Those in sight."""

    def foreign_cities(self) -> list[views.Sighting]: ...

    def city_sites(self) -> Sequence[views.CitySite]:
        """Every known place where a city could be founded, as far as is known, best first."""

    def tasks(self) -> Sequence[views.Task]:
        """The best work for each tile that has any, most valuable first."""

    # Units

    def units(self) -> list[views.OwnUnit]: ...

    def unit(self, unit: int) -> views.OwnUnit: ...

    def way(self, unit: int, to: int) -> views.Way | None: ...

    def reach(self, unit: int) -> Mapping[int, float]:
        """The places where the unit could stop this turn, with the moves that it would have left."""

    def distances(self, unit: int, to: int) -> Mapping[int, float]:
        """The moves that it would take such a unit to one place from each near it, with no unit or border in the way.

        It is kept until the known map changes, so an army can share it.
        """

    def targets(self, unit: int) -> list[int]:
        """The places that the unit could attack from where it stands."""

    def forecast(self, unit: int, target: int, standing_at: int | None = None) -> Fight:
        """What an attack on a visible enemy would do. Fights have no luck in them."""

    def works(self, place: int) -> list[str]:
        """What a builder could do on a tile, as for `Improve`."""

    def upgrade_offer(self, unit: int) -> views.UpgradeOffer | None: ...

    # Cities

    def cities(self) -> list[views.OwnCity]: ...

    def city(self, city: int) -> views.OwnCity: ...

    def build_options(self, city: int, for_sale: bool = False) -> list[views.BuildOption]:
        """All that is unlocked, not obsolete, not yet built there, and has its district and earlier buildings.

        With `for_sale`, only what has a price, which is quicker to list.
        """

    def sites(self, city: int, item: str) -> list[views.Site]:
        """The legal places for a district or wonder, best first."""

    def tile_offers(self, city: int) -> list[views.TileOffer]: ...

    def strike_targets(self, city: int) -> dict[int, Fight]: ...

    # The empire

    def studies(self, tree: Literal["tech", "civic"]) -> views.Studies: ...

    def politics(self) -> views.Politics: ...

    def holdings(self) -> views.Holdings: ...

    def trade(self) -> views.Trade: ...

    def route_offers(self, unit: int) -> list[views.Route]: ...

    # The others

    def standing(self) -> views.Standing:
        """One's own."""

    def rivals(self) -> list[views.Rival]:
        """Those that have been met."""

    def met(self) -> Mapping[int, str]:
        """The id of each civilization and city-state that has been met, by player. It costs far less than `rivals`."""

    def space_racers(self) -> list[views.Standing]:
        """The rivals met, and still playing, that have completed a space project."""

    def prospects(self) -> list[affairs.Prospects]:
        """One's own, and then those of the rivals met that are still playing."""

    def opinion(self, holder: int, subject: int) -> affairs.Reasons:
        """What one leader thinks of another, of whom one is this civilization. Bots go by it."""

    def civilizations(self) -> int:
        """How many began the game."""

    def tradable(self, player: int) -> Terms:
        """The most that a civilization, this one or one that it has met, could give in a deal."""

    def proposals(self) -> list[views.Proposal]:
        """Those that wait for this civilization's answer."""

    def deals(self) -> list[views.Deal]: ...

    def embassies(self) -> affairs.Embassies: ...

    def congress(self) -> affairs.Congress: ...

    # Religion and culture

    def faiths(self) -> affairs.Faiths: ...

    def congregations(self) -> list[affairs.Congregation]: ...

    def candidates(self) -> list[affairs.Candidate]: ...

    def venues(self, unit: int) -> list[int]:
        """The cities, by id, in which a great person could be used, nearest first."""

    def galleries(self) -> list[affairs.Gallery]: ...

    # Holding the empire together, and breaking others

    def loyalty(self, city: int) -> affairs.Reasons:
        """What changes it each turn."""

    def governors(self) -> affairs.Governors: ...

    def era(self) -> affairs.Era: ...

    def espionage(self) -> affairs.Espionage: ...

    def missions(self, unit: int, at: int) -> dict[str, int]:
        """What a spy could do in a known city, with its chance in percent but for defences, which cannot be seen."""

    def arsenal(self) -> affairs.Arsenal: ...
