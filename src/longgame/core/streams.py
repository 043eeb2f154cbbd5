"""Seeded random streams."""

from random import Random


def stream(seed: int, *names: str | int) -> Random:
    """A generator that depends on the seed and the names alone, so drawing from one never moves another."""
    key = f"{seed}"
    for name in names:
        key = f"{key}/{name}"
    # A string seed goes through SHA-512, so it is the same under every PYTHONHASHSEED.
    return Random(key)
