"""Installs games as a third party's package would."""


def install_game(site, name, rulebook):
    """`rulebook` is the entry point's value. Returns the folder, which must then be put on the path."""
    package = site / f"{name}-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (package / "entry_points.txt").write_text(f"[longgame.games]\n{name} = {rulebook}\n")
    return site


def install_toy(site):
    return install_game(site, "toy", "tests.toy.game:RULEBOOK")
