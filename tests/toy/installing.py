"""Installs the game `toy` as a third party would."""


def install_toy(site):
    """Returns the folder, which must then be put on the path."""
    package = site / "toy-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[longgame.games]\ntoy = tests.toy.game:RULEBOOK\n")
    return site
