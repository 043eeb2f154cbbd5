"""Civ: a seeded hex 4X game, played through the tools of CivBench."""
