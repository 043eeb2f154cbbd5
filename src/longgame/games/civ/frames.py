"""A turn's picture of the whole board, which a viewer can draw without the rules. docs/civ.md describes it."""

import re
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct

from longgame.core.game import Data
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.engine import victory
from longgame.games.civ.engine.economy import income
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools.standing import SPACE_PROJECTS, projects_done

_RUN = re.compile(b"\x00+|\x01+")


class _Saved(Struct):
    changes: list[int]
    outdated: dict[int, Tile]


class Canvas:
    """The map as of the latest frame, and the places where that differs from the frame before."""

    def __init__(self, tiles: Sequence[Tile], saved: Data | None = None) -> None:
        self.drawn, self.changes = list(tiles), list(range(len(tiles)))
        if saved is not None:
            state = msgspec.convert(saved, _Saved, str_keys=True)
            self.changes = state.changes
            for place, tile in state.outdated.items():
                self.drawn[place] = tile

    def redraw(self, tiles: Sequence[Tile]) -> None:
        self.drawn, self.changes = list(tiles), self._differences(tiles)

    def save(self, tiles: Sequence[Tile]) -> Data:
        outdated = {place: self.drawn[place] for place in self._differences(tiles)}
        saved: Data = msgspec.to_builtins(_Saved(self.changes, outdated), str_keys=True)
        return saved

    def _differences(self, tiles: Sequence[Tile]) -> list[int]:
        pairs = enumerate(zip(self.drawn, tiles, strict=True))
        return [place for place, (old, new) in pairs if old is not new and old != new]


def frame(world: World, canvas: Canvas, roles: Sequence[str]) -> Data:
    alike: dict[Tile, list[int]] = {}
    for place in canvas.changes:
        alike.setdefault(canvas.drawn[place], []).append(place)
    return {
        "width": world.grid.width,
        "height": world.grid.height,
        "races": {"space_projects": len(SPACE_PROJECTS), "light_years": RULES.numbers.light_years},
        "tiles": [[msgspec.to_builtins(tile), places] for tile, places in alike.items()],
        "civs": {role: _civ(world, empire) for role, empire in zip(roles, world.civs, strict=True)},
        "barbarians": _units(empire for empire in world.empires.values() if empire not in world.civs),
    }


def _civ(world: World, empire: Empire) -> Data:
    standing = victory.standing(world, empire)
    figures: Data = msgspec.to_builtins(standing)
    yields, chart, met = income(world, empire).yields, world.charts[empire.id], sorted(empire.relations)
    rates = {name: float(figures[name]) for name in ("science", "culture", "gold_per_turn")}
    return (
        figures
        | rates
        | {
            "space_projects": projects_done(standing),
            "food": float(yields.food),
            "production": float(yields.production),
            "faith_per_turn": float(yields.faith),
            "gold": int(empire.gold),
            "faith": int(empire.faith),
            "era": RULES.numbers.eras[empire.era],
            "government": empire.government,
            "research": [next(iter(tree.plan), None) for tree in (empire.techs, empire.civics)],
            "met": met,
            "wars": [other for other in met if world.at_war(empire.id, other)],
            "city_list": [
                [
                    city.at,
                    city.name,
                    city.population,
                    city.health,
                    city.walls,
                    city.original_capital,
                    _building(city.queue),
                ]
                for city in empire.cities.values()
            ],
            "units": _units([empire]),
            "explored": _runs(chart.tiles),
            "in_sight": _runs(chart.watchers),
        }
    )


def _building(queue: Sequence[tuple[str, int | None]]) -> str | None:
    return queue[0][0] if queue else None


def _units(empires: Iterable[Empire]) -> dict[str, list[int]]:
    """By kind: each one's place and then its health."""
    kinds: dict[str, list[int]] = {}
    for empire in empires:
        for unit in empire.units.values():
            kinds.setdefault(unit.kind, []).extend((unit.at, unit.health))
    return kinds


def _runs(places: Iterable[object]) -> list[int]:
    """The lengths of the runs of places that are out of a set and in it, by turns, starting with those out."""
    marks = bytes(map(bool, places))
    return [0] * marks[0] + list(map(len, _RUN.findall(marks)))
