"""Reads `--commentator` and its options into the terms of a match."""

import msgspec

from longgame.core.errors import BadInput, unknown
from longgame.core.text import slug
from longgame.match.terms import Choices, Terms, read_choices
from longgame.models.address import Address
from longgame.record.commentary import COMMENTATOR
from longgame.record.entries import Seating, SeatOptions
from longgame.record.players import is_model
from longgame.record.requests import ModelOptions


def split_choices(choices: Choices | None) -> tuple[Choices, Choices]:
    """Those of the game and its seats, and then the `commentator.NAME` ones by name."""
    others, own = {}, {}
    for key, value in (choices or {}).items():
        owner, _, name = map(slug, key.rpartition("."))
        if owner == COMMENTATOR:
            own[name] = value
        else:
            others[key] = value
    return others, own


def hire(typed: str | None, options: Choices, terms: Terms) -> None:
    """None keeps the commentator that the terms have, and `none` dismisses it."""
    seating = terms.commentator
    if typed is not None and typed.strip().lower() == "none":
        seating = None
    elif typed is not None:
        if not is_model(typed.strip().lower()):
            raise BadInput("The commentator is a model, as PROVIDER:MODEL or MODEL@URL, or none for templates.")
        address = Address.parse(typed)
        # Another model must not be sent this one's key.
        kept = seating.options if seating and seating.player == str(address) else SeatOptions()
        seating = Seating(str(address), kept, address.had_credentials)
        terms.players[COMMENTATOR] = typed.strip()

    for name in options:
        if name not in ModelOptions.__struct_fields__:
            raise BadInput(unknown("option of the commentator", name, ModelOptions.__struct_fields__))
        if seating is None:
            raise BadInput(f"{COMMENTATOR}.{name} has no effect, because no --commentator is given.")
    if seating:
        chosen = read_choices(SeatOptions, msgspec.to_builtins(seating.options) | dict(options))
        seating = msgspec.structs.replace(seating, options=chosen)
    terms.commentator = seating
