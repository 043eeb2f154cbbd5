"""What a study's file says, checked for its shape. What the games make of it is checked in `stage`."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from longgame.core.errors import BadInput, unknown
from longgame.core.game import Data
from longgame.core.schema import StructT, read_struct
from longgame.core.text import one_line, slug
from longgame.match.terms import DEFAULT_BUDGET, read_choices
from longgame.study.design.source import Place, Source
from longgame.study.plan import Primary, Schedule

MOST_MATCHES = 100_000

Seed = Annotated[int, Meta(ge=0, lt=2**53)]
Dollars = Annotated[float, Meta(ge=0, le=1e9, description="US dollars.")]

_TABLES = ("game", "games", "scenario", "scenarios", "players", "field", "arms", "settings", "primary", "limits")
_ADVICE = {
    **dict.fromkeys(("models", "seats"), "Did you mean players?"),
    **dict.fromkeys(("runs", "repeats", "blocks"), "Did you mean seeds?"),
    **dict.fromkeys(("fork", "at"), "A position goes under [games.NAME], as fork and at."),
    **dict.fromkeys(("mode", "warden_mode"), 'A warden\'s mode goes with its rules, as in warden = "status:observe".'),
    **dict.fromkeys(("criterion", "direction"), 'The criterion is expect = "higher" or the like, under [primary].'),
    "measure": "It goes under [primary].",
    "opponents": "Did you mean field?",
    "conditions": "Did you mean arms?",
    "study": "Take that line away: the study's own keys stand at the top, under no [table].",
}


class Heading(Struct, frozen=True, kw_only=True):
    """The plain keys at the top of the file."""

    name: Annotated[str, Meta(max_length=200)] = ""
    seeds: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_MATCHES)] | Annotated[list[Seed], Meta(min_length=1)],
        Meta(description="How many seed blocks, or a list of their seeds."),
    ] = 10
    seed: Annotated[Seed | None, Meta(description="From which the blocks' seeds are drawn.")] = None
    schedule: Schedule = "rotation"
    roles: Annotated[list[str] | None, Meta(description="The seats that the players take.")] = None
    budget: Dollars = DEFAULT_BUDGET
    match_budget: Dollars | None = None
    concurrency: Annotated[int, Meta(ge=1, le=10_000, description="Most matches that wait on players at once.")] = 16
    spread: Annotated[float, Meta(gt=0, le=1e12, description="The spread that an earlier report gave.")] | None = None


class Limit(Struct, frozen=True, kw_only=True):
    """What one provider or server allows all of a study's matches together."""

    requests_per_minute: Annotated[float, Meta(gt=0)] = math.inf
    tokens_per_minute: Annotated[float, Meta(gt=0)] = math.inf
    requests_at_once: Annotated[int, Meta(ge=1)] | None = None


@dataclass(frozen=True)
class Choice:
    """One `KEY = VALUE` that stands for a `--set`."""

    key: str
    value: Any
    place: Place


@dataclass
class Item:
    """A game, a player or an arm. `name` is empty if the file gives it none."""

    name: str
    place: Place
    choices: list[Choice] = field(default_factory=list)

    def take(self, key: str) -> Choice | None:
        """Remove a key that is the item's own, and no `--set`."""
        found = next((choice for choice in self.choices if choice.key == key), None)
        self.choices = [choice for choice in self.choices if choice is not found]
        return found


@dataclass
class Outline:
    heading: Heading
    games: list[Item]
    players: list[Item]
    field: list[Item]
    arms: list[Item]
    settings: list[Choice]
    primary: Primary
    limits: dict[str, Limit]


def read_outline(source: Source) -> Outline:
    """Raises `BadInput`, with the place of each mistake."""
    top = _top_keys(source)
    if ("game" in top) == ("games" in top) and "study" not in source.values:
        source.note(("games",), 'Name the game once, as in game = "brink", or several under [games.NAME].')
    games = "game" if "game" in top else "games"
    limits = _table(source, ("limits",), top.get("limits", {}))
    for name in limits.keys() & Limit.__struct_fields__:
        source.note(("limits", name), "Say whose limit it is, under a line such as [limits.anthropic].")
        del limits[name]
    outline = Outline(
        _struct(source, Heading, (), {key: value for key, value in top.items() if key not in _TABLES}),
        list(_in_scenarios(_items(source, games, "game", top.get(games, [])), top)),
        _items(source, "players", "player", top.get("players", [])),
        _items(source, "field", "player", top.get("field", [])),
        _items(source, "arms", "", top.get("arms", {})),
        list(_choices(("settings",), _table(source, ("settings",), top.get("settings", {})))),
        _struct(source, Primary, ("primary",), _as_table(top.get("primary", {}), "measure")),
        {name: _struct(source, Limit, ("limits", name), limit) for name, limit in limits.items()},
    )
    if games in top and not top[games]:
        source.note((games,), "There is no game here.")
    seeds = outline.heading.seeds
    if isinstance(seeds, list) and len(set(seeds)) < len(seeds):
        source.note(("seeds",), "A seed is listed twice, and would count as two independent blocks.")
    source.raise_mistakes()
    return outline


def refuse_key(what: str, key: str, known: Collection[str]) -> str:
    """A table lasts until the next one, which surprises whoever adds a line at the end of the file."""
    if slug(key) in (*Heading.__struct_fields__, *_TABLES) and not slug(key).startswith("scenario"):
        return f"{key} belongs at the top of the file, above the first [table]."
    return f"Unknown {what} {key!r}. {_ADVICE[slug(key)]}" if slug(key) in _ADVICE else unknown(what, key, known)


def _top_keys(source: Source) -> Data:
    known, top = (*Heading.__struct_fields__, *_TABLES), {}
    for key, value in source.values.items():
        if slug(key) in top:
            source.note((key,), "It is given twice.")
        elif slug(key) in known:
            top[slug(key)] = value
        else:
            settings = " A game's settings go under [settings]." * (slug(key) not in _ADVICE)
            source.note((key,), refuse_key("key", key, known) + settings)
    return top


def _table(source: Source, place: Place, value: object) -> Data:
    if isinstance(value, dict):
        return value
    source.note(place, f"This must be a table: a line [{'.'.join(map(str, place))}], with KEY = VALUE lines under it.")
    return {}


def _as_table(value: object, key: str) -> object:
    return {key: value} if isinstance(value, str) and key else value


def _struct(source: Source, struct: type[StructT], place: Place, value: object) -> StructT:
    """Each key is read alone first, so that each mistake has its own line."""
    sound = {}
    for key, given in _table(source, place, value).items():
        with source.at(*place, key):
            if slug(key) not in struct.__struct_fields__:
                raise BadInput(refuse_key("key", key, struct.__struct_fields__))
            read_choices(struct, {key: given})
            sound[key] = given
    with source.at(*place):
        return read_struct(struct, sound)
    return struct()


def _items(source: Source, key: str, head: str, value: object) -> list[Item]:
    """One, a list, or a table by name. Each is a table, or a string that stands for the value of `head`."""
    found: list[tuple[str, Place, object]]
    if isinstance(value, dict) and not isinstance(value.get(head), str):
        found = [(name, (key, name), inner) for name, inner in value.items()]
    elif isinstance(value, list):
        found = [("", (key, index), inner) for index, inner in enumerate(value)]
    else:
        found = [("", (key,), value)]

    items: list[Item] = []
    for name, place, inner in found:
        if not isinstance(table := _as_table(inner, head), dict):
            quoted = f", or a {head} in quotation marks" if head else ""
            on_top = slug(name) in Heading.__struct_fields__ and refuse_key("key", name, ())
            source.note(place, on_top or f"Each of the {key} is a table such as [{key}.NAME]{quoted}.")
            continue
        item = Item(name, place, list(_choices(place, table)))
        if named := item.take("name"):
            item.name = str(named.value)
        item.name = one_line(item.name)
        if item.name and any(slug(other.name) == slug(item.name) for other in items):
            source.note(place, f"Two {key} are named {item.name}.")
        items.append(item)
    return items


def _in_scenarios(games: list[Item], top: Data) -> Iterator[Item]:
    """`scenarios = [...]` is short for a table for each."""
    key = "scenarios" if "scenarios" in top else "scenario"
    if key not in top:
        yield from games
        return
    for game in games:
        for scenario in (top[key] if isinstance(top[key], list) else [top[key]]) or [""]:
            yield Item(game.name, game.place, [*game.choices, Choice("scenario", scenario, (key,))])


def _choices(place: Place, table: Mapping[str, object]) -> Iterator[Choice]:
    for key, value in table.items():
        if slug(key) in ("settings", "options") and isinstance(value, dict):
            yield from _choices((*place, key), value)
        else:
            yield Choice(slug(key), value, (*place, key))
