"""Reads what a user asks for (seats, settings, a seed, a cap) into the terms of a match."""

import math
import re
import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from longgame.core.describe import describe_fields
from longgame.core.errors import BadInput, Unreadable, unknown
from longgame.core.files import read_text
from longgame.core.game import Data
from longgame.core.rulebook import Rulebook
from longgame.core.schema import StructT, read_struct, schema_of
from longgame.core.text import slug
from longgame.models.address import Address
from longgame.players.command import read_command
from longgame.record.entries import Seating, SeatOptions
from longgame.record.players import OUTSIDERS, is_bot, is_command, is_model, is_outsider

DEFAULT_BUDGET = 5.0
PLAYBOOK_LIMIT = 200_000
WARDEN = "warden"
CONNECTION_OPTIONS = ("key", "max_output", "price", "takes", "timeout", "window")
"""What `resume` may change. Anything else would make it another player, which takes a fork."""

Seats = Sequence[str] | Mapping[str, str]
"""`[ROLE=]PLAYER` strings, or players by role."""

Choices = Mapping[str, object]
"""`--set` values by key: the game's settings, `anonymous`, and seat options and `warden` as `NAME` or `ROLE.NAME`."""

_SEED_LIMIT = 2**53
_ROLE_PREFIX = re.compile(r"([\w -]+)=(.*)", re.DOTALL)


class TableOptions(Struct, forbid_unknown_fields=True):
    anonymous: Annotated[bool, Meta(description="Players are not told who holds the other seats.")] = True


@dataclass
class Terms:
    """The part of a setup that users choose. `players` has the addresses as typed, which the record must not."""

    settings: Data
    anonymous: bool = True
    seats: dict[str, Seating] = field(default_factory=dict)
    commentator: Seating | None = None
    players: dict[str, str] = field(default_factory=dict, repr=False)


def is_named_again(player: str) -> bool:
    """Whether a resume takes the player again: a model for its credentials, and a command to be allowed to run it."""
    return is_model(player) or is_command(player)


def is_connection_option(key: str) -> bool:
    return slug(key.rpartition(".")[2]) in CONNECTION_OPTIONS


def bot_names(rulebook: Rulebook) -> list[str]:
    return [f"bot:{style}" if style else "bot" for style in rulebook.bots]


def choose_seed(seed: int | None) -> int:
    """A random seed is large, so that no player can find it by trying seeds against its own cards."""
    if seed is None:
        return secrets.randbelow(_SEED_LIMIT)
    if not 0 <= seed < _SEED_LIMIT:
        raise BadInput(f"The seed must be a whole number from 0 to {_SEED_LIMIT - 1}.")
    return seed


def choose_budget(budget: float | None, otherwise: float = DEFAULT_BUDGET) -> float:
    if budget is None:
        return otherwise
    if not (math.isfinite(budget) and budget >= 0):
        raise BadInput("The budget must be a number of US dollars, zero or more.")
    return float(budget)


def read_settings(rulebook: Rulebook, choices: Choices, terms: Terms) -> None:
    """Lay the game's settings and `anonymous` from the choices over the terms, and refuse any key that is unknown."""
    game_keys, table_keys = rulebook.settings.__struct_fields__, TableOptions.__struct_fields__
    known = (*game_keys, *table_keys, *SeatOptions.__struct_fields__, WARDEN)
    for key in choices:
        if "." not in key and slug(key) not in known:
            raise BadInput(unknown("setting", key, known))
    settings = read_choices(rulebook.settings, terms.settings | _pick(choices, game_keys))
    terms.settings = msgspec.to_builtins(settings.resolved())
    terms.anonymous = read_choices(TableOptions, {"anonymous": terms.anonymous} | _pick(choices, table_keys)).anonymous


def read_seats(rulebook: Rulebook, roles: Sequence[str], seats: Seats, terms: Terms) -> None:
    """Seat the players named, in place of those in the terms, and give any seat still empty to a bot."""
    for role, typed in assign_roles(roles, seats).items():
        player = _read_player(rulebook, typed)
        terms.players[role] = typed.strip() if is_model(player) else player
        # The options of the player who held the seat would be wrong for another, and its key must not go to another.
        kept = terms.seats.get(role)
        options = kept.options if kept and kept.player == player else SeatOptions()
        redacted = is_model(player) and Address.parse(typed.strip()).had_credentials
        terms.seats[role] = Seating(player, options, redacted, kept.warden if kept else None)
    terms.seats = {role: terms.seats.get(role) or Seating("bot", SeatOptions()) for role in roles}


def assign_roles(roles: Sequence[str], seats: Seats) -> dict[str, str]:
    if isinstance(seats, Mapping):
        seats = [f"{role}={player}" for role, player in seats.items()]
    named: dict[str, str] = {}
    unnamed = []
    for seat in [seats] if isinstance(seats, str) else seats:
        if not (found := _ROLE_PREFIX.fullmatch(seat)):
            unnamed.append(seat)
        elif (role := slug(found[1])) not in roles:
            raise BadInput(unknown("role", found[1], roles))
        elif role in named:
            raise BadInput(f"{role} is given two players.")
        else:
            named[role] = found[2]
    free = [role for role in roles if role not in named]
    if len(unnamed) > len(free):
        raise BadInput(f"There are {len(named) + len(unnamed)} players for {len(roles)} seats: {', '.join(roles)}.")
    return named | dict(zip(free, unnamed, strict=False))


def read_seat_options(choices: Choices, terms: Terms) -> None:
    """Lay `NAME` over every seat that it applies to, and then `ROLE.NAME` over that role's."""
    common = _pick(choices, SeatOptions.__struct_fields__)
    own: dict[str, dict[str, object]] = {role: {} for role in terms.seats}
    for key, value in choices.items():
        role, dot, name = map(slug, key.rpartition("."))
        if not dot:
            continue
        if role not in own:
            raise BadInput(unknown("role", role, own))
        if name == WARDEN:
            continue
        if name not in SeatOptions.__struct_fields__:
            raise BadInput(unknown("seat option", name, SeatOptions.__struct_fields__))
        if not applies(name, terms.seats[role].player):
            raise BadInput(f"{key} has no effect, because {role} is played by {terms.seats[role].player}.")
        own[role][name] = value

    read_choices(SeatOptions, common)
    for role, seating in terms.seats.items():
        chosen = {name: value for name, value in common.items() if applies(name, seating.player)} | own[role]
        options = read_choices(SeatOptions, msgspec.to_builtins(seating.options) | chosen)
        if "playbook" in chosen:
            options.playbook = _read_playbook(str(chosen["playbook"]))
        terms.seats[role] = msgspec.structs.replace(seating, options=options)


def applies(option: str, player: str) -> bool:
    if option == "takes":
        return is_command(player)
    if option == "timeout" and is_command(player):
        return True
    return is_model(player) or (is_outsider(player) and option in ("persona", "playbook", "diary"))


def _pick(choices: Choices, keys: Collection[str]) -> dict[str, object]:
    return {slug(key): value for key, value in choices.items() if slug(key) in keys}


def read_choices(struct: type[StructT], values: Mapping[str, object]) -> StructT:
    """Raises `BadInput`, which says what the wrong field may hold."""
    as_text = {key: str(value) for key, value in values.items() if key in ("price", "playbook") and value is not None}
    try:
        return read_struct(struct, {**values, **as_text})
    except Unreadable as error:
        fields = schema_of(struct)["properties"]
        wrong = {name: field for name, field in fields.items() if f"at `{name}`" in str(error)}
        raise BadInput(f"Bad setting. {error}\n{describe_fields({'properties': wrong})}".strip()) from None


def _read_player(rulebook: Rulebook, typed: str) -> str:
    """The player's name as the record keeps it."""
    plain = typed.strip().lower()
    if plain in OUTSIDERS:
        return plain
    if is_command(plain):
        return read_command(typed)
    if is_bot(plain):
        if plain not in bot_names(rulebook):
            raise BadInput(unknown("bot", typed, bot_names(rulebook)))
        return plain
    if plain.isalpha():
        others = [*bot_names(rulebook), *OUTSIDERS, "PROVIDER:MODEL", "MODEL@URL", "cmd:COMMAND"]
        raise BadInput(unknown("player", typed[:12], others))
    return str(Address.parse(typed.strip()))


def _read_playbook(name: str) -> str:
    if name.lower() == "none":
        return ""
    text = read_text(name, "playbook", PLAYBOOK_LIMIT)
    if not text.strip():
        raise BadInput(f"The playbook {name} is empty. To play without one, set playbook=none.")
    return text.strip()
