"""Map generation: the same kind, size, number of players and seed always give the same map."""

from longgame.games.civ.maps.generator import KINDS, SIZES, capacity, generate

__all__ = ["KINDS", "SIZES", "capacity", "generate"]
