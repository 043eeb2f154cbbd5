"""The commands that check something, and exit with 1 if it fails."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import longgame
from longgame.cli.common import EXIT_FAILED, AsJson, GameName, MatchPath, Seed, print_json, working
from longgame.core.errors import BadInput
from longgame.core.text import printable


def verify(match: MatchPath, as_json: AsJson = False) -> None:
    """Check a record's chain and run its game again."""
    with working("Playing the record through the rules"):
        verdict = longgame.verify(match)
    if as_json:
        print_json({"match": str(match), **asdict(verdict)})
    elif verdict.ok:
        print(f"OK. {printable(verdict.message)}\nHead of the chain: {verdict.head}")
    else:
        print(f"FAILED. {printable(verdict.message)}")
    if not verdict.ok:
        raise Exit(EXIT_FAILED)


def audit(
    game: GameName,
    match: Annotated[Path | None, Argument(metavar="MATCH", help="Say how lucky each seat was in this match.")] = None,
    tournaments: Annotated[int, Option(metavar="N", min=1, max=1_000_000, help="How many to play.")] = 1500,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Test that a game deals fairly, or measure a match's luck."""
    from rich.progress import Progress

    from longgame.cli.console import plain_console
    from longgame.games import find_game
    from longgame.match.terms import choose_seed

    rulebook = find_game(game)
    if rulebook.audit is None:
        raise BadInput(f"{rulebook.name} has no audit.")
    if match:
        played = longgame.load(match)
        if played.start.game != rulebook.name:
            raise BadInput(f"{match} is a match of {played.start.game}, not of {rulebook.name}.")
        match = played.path
    console = plain_console(stderr=True)
    with Progress(console=console, transient=True, disable=bool(match) or not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=tournaments)
        findings = rulebook.audit(
            match=match, tournaments=tournaments, seed=choose_seed(seed), advance=lambda: progress.advance(task)
        )
    if as_json:
        print_json({"passed": findings.passed, **findings.data})
    else:
        print(printable(findings.text))
    if not findings.passed:
        raise Exit(EXIT_FAILED)
