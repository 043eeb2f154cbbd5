"""A turn's picture of the whole board, which a viewer can draw without the rules. docs/civ.md describes it."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from longgame.core.game import Data
from longgame.games.civ.api import races
from longgame.games.civ.api.grid import Grid, runs
from longgame.games.civ.api.tiles import BARBARIANS, FREE_CITIES, Tile
from longgame.games.civ.engine import prospects, victory
from longgame.games.civ.engine.economy import income
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.rulebase import Rules
from longgame.games.civ.tools.entries import uniques_of
from longgame.games.civ.tools.victory import projects_done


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
    civs = {
        role: _civ(world, empire) | _races(world, empire, roles) for role, empire in zip(roles, world.civs, strict=True)
    }
    add_score_race(civs, world.state.turn, world.setup.turns)
    return heading(world.grid, RULES, world.setup.victories, RULES.numbers.eras[world.state.era], canvas) | {
        "civs": civs,
        "minors": [_minor(empire) for empire in (*world.city_states, world.empires[FREE_CITIES]) if empire.cities],
        "barbarians": _units(world.empires[BARBARIANS]),
    }


def heading(grid: Grid, rules: Rules, victories: Sequence[str], era: str, canvas: Canvas) -> Data:
    """The part of a frame that is no player's."""
    alike: dict[Tile, list[int]] = {}
    for place in canvas.changes:
        alike.setdefault(canvas.drawn[place], []).append(place)
    return {
        "width": grid.width,
        "height": grid.height,
        "races": {
            "enabled": list(victories),
            "space_projects": len(rules.space_race),
            "light_years": rules.numbers.light_years,
            "diplomatic_points": rules.numbers.congress.points,
        },
        "era": era,
        "tiles": [[msgspec.to_builtins(tile), places] for tile, places in alike.items()],
    }


def add_score_race(civs: Data, turn: int, turns: int) -> None:
    best = max((civ["score"] for civ in civs.values() if civ["playing"]), default=0)
    for civ in civs.values():
        civ["progress"]["score"] = round(turn / turns * civ["score"] / max(1, best), 3) if civ["playing"] else 0.0
        civ["threats"] += ["score"] * (civ["playing"] and races.leads_at_the_last(civ["score"], best, turn, turns))


def _races(world: World, empire: Empire, roles: Sequence[str]) -> Data:
    """The truth about its races, and who would be shown it by `get_victory_progress`."""
    chances = prospects.prospects(world, empire)
    watchers = (civ.id for civ in world.civs if civ.playing and empire.playing and empire.id in civ.relations)
    figures: Data = msgspec.to_builtins(chances)
    return figures | {"threats": races.threats(chances, world.setup.victories), "seen_by": [roles[p] for p in watchers]}


def _civ(world: World, empire: Empire) -> Data:
    standing, books = victory.standing(world, empire), world.books[empire.id]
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
            "territory": sum(len(city.tiles) for city in empire.cities.values()),
            "era": RULES.numbers.eras[empire.era],
            "government": empire.government,
            "research": [next(iter(tree.plan), None) for tree in (empire.techs, empire.civics)],
            "kit": [item.id for item in uniques_of(empire.civ) if books.knows(item.needs)],
            "hidden": sorted(books.hidden_resources()),
            "met": met,
            "wars": [other for other in met if world.at_war(empire.id, other)],
            "city_list": _cities(empire),
            "units": _units(empire),
            "explored": runs(chart.tiles),
            "in_sight": runs(chart.watchers),
        }
    )


def _minor(empire: Empire) -> Data:
    kind = RULES.city_states[empire.civ].kind if empire.civ in RULES.city_states else None
    return {
        "player": empire.id,
        "id": empire.civ,
        "kind": kind,
        "suzerain": empire.suzerain,
        "city_list": _cities(empire),
    }


def _cities(empire: Empire) -> list[list[object]]:
    return [
        [c.at, c.name, c.population, c.health, c.walls, c.original_capital, _building(c.queue), c.loyalty, c.religion]
        for c in empire.cities.values()
    ]


def _building(queue: Sequence[tuple[str, int | None]]) -> str | None:
    return queue[0][0] if queue else None


def _units(empire: Empire) -> dict[str, list[int]]:
    """By kind: each one's place and then its health."""
    kinds: dict[str, list[int]] = {}
    for unit in empire.units.values():
        kinds.setdefault(unit.kind, []).extend((unit.at, unit.health))
    return kinds
