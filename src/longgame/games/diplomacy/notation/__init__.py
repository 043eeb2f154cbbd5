"""Reads orders, provinces and powers as people and models write them."""

from longgame.games.diplomacy.notation.errors import AmbiguousOrder, IllegalOrder, MalformedOrder, OrderError
from longgame.games.diplomacy.notation.names import read_location, read_power, read_province
from longgame.games.diplomacy.notation.sheet import Sheet, read_order, read_orders

__all__ = [
    "AmbiguousOrder",
    "IllegalOrder",
    "MalformedOrder",
    "OrderError",
    "Sheet",
    "read_location",
    "read_order",
    "read_orders",
    "read_power",
    "read_province",
]
