"""`longgame doctor`: what this machine has, of all that Long Game can use."""

import platform
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Argument, Exit, Option

from longgame.cli.common import EXIT_FAILED, AsJson, Choices, print_json, read_pairs
from longgame.core.checkup import Check
from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.release import RELEASE, is_compiled
from longgame.core.text import printable

_PLAIN = "They are plain Python. Installed where there is a C compiler, they play the same games more quickly."


def _installation() -> Iterator[Check]:
    system = f"Python {platform.python_version()} on {platform.system()}"
    yield Check("Long Game", "ok", f"Release {RELEASE}, with {system}.")
    yield Check("Engines", "ok", "They are compiled." if is_compiled() else _PLAIN)


def _games() -> Iterator[Check]:
    from longgame.games import find_game, game_names

    for name in game_names():
        try:
            rulebook = find_game(name)
        except Exception as error:  # A third party's game can fail in any way as it is imported.
            yield Check(name, "failed", f"It cannot be loaded ({error!r}). Install its package again.")
            continue
        yield Check(name, "ok", f"Version {rulebook.version} of its rules is installed.")
        yield from rulebook.doctor(None, None) if rulebook.doctor else ()


def _video() -> Iterator[Check]:
    from longgame.web.video.programs import checks

    return checks()


CHECKS: list[Callable[[], Iterable[Check]]] = [_installation, _games, _video]
"""Each imports what it needs when it runs."""


def _one_game(game: str, choices: dict[str, str], out: Path | None) -> Iterable[Check]:
    from longgame.games import find_game
    from longgame.match.terms import read_choices

    rulebook = find_game(game)
    if rulebook.doctor is None:
        raise BadInput(f"{rulebook.name} needs nothing from this machine, so it has no checks.")
    return rulebook.doctor(read_choices(rulebook.settings, choices).resolved(), out and user_path(out))


def doctor(
    game: Annotated[str | None, Argument(metavar="GAME", help="Check only this game, in full.")] = None,
    choices: Choices = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Where the game's report goes.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check what this machine has, and say how to get what it lacks."""
    if game is None and (choices or out):
        raise BadInput("--set and --out are for the checks of one game. Name it: longgame doctor GAME.")
    checks = _one_game(game, read_pairs(choices), out) if game else (check for part in CHECKS for check in part())
    found = []
    for check in checks:
        found.append(check)
        if not as_json:
            print(printable(f"{check.status:7}{check.name}: {check.text}").replace("\n", "\n       "), flush=True)
    passed = all(check.status != "failed" for check in found)
    if as_json:
        print_json({"passed": passed, "checks": msgspec.to_builtins(found)})
    if not passed:
        raise Exit(EXIT_FAILED)
