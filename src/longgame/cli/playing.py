"""The commands that run a match."""

import sys
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import longgame
from longgame.cli.common import (
    EXIT_PAUSED,
    AsJson,
    Budget,
    Choices,
    Commentator,
    GameName,
    MatchPath,
    NewMatch,
    Out,
    Seats,
    Seed,
    Wardens,
    print_json,
    read_pairs,
)

if TYPE_CHECKING:
    from longgame.match.summary import Match
    from longgame.match.watcher import Watcher

Browser = Annotated[
    bool | None,
    Option("--browser/--terminal", help="Where a human seat is played. In either, if not given.", show_default=False),
]


def demo(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to keep the matches in.")] = Path("matches"),
    no_open: Annotated[bool, Option("--no-open", help="Print only the results, and serve no site.")] = False,
    as_json: AsJson = False,
) -> None:
    """Bots play a match of each game, and the site opens on them. No key or network needed."""
    from longgame.cli.demo import run_demo

    run_demo(out, opens=not no_open, as_json=as_json)


def play(
    game: GameName,
    seat: Seats = None,
    seed: Seed = None,
    choices: Choices = None,
    budget: Budget = None,
    warden: Wardens = None,
    commentator: Commentator = None,
    out: Out = None,
    browser: Browser = None,
    as_json: AsJson = False,
) -> None:
    """Play a new match."""
    settings = read_pairs(choices)
    watch(
        lambda watcher: longgame.play(
            game,
            seat or (),
            seed=seed,
            settings=settings,
            budget=budget,
            warden=warden,
            commentator=commentator,
            out=out,
            watcher=watcher,
        ),
        as_json,
        browser,
    )


def resume(
    match: MatchPath,
    budget: Annotated[float | None, Option(metavar="USD", help="A new total cap, with what is spent in it.")] = None,
    seat: Annotated[
        list[str] | None,
        Option(metavar="ROLE=PLAYER", help="The same model at a new address or with credentials, or the same cmd:."),
    ] = None,
    choices: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A model's key, max_output, price, timeout or window, or takes."),
    ] = None,
    commentator: Commentator = None,
    browser: Browser = None,
    as_json: AsJson = False,
) -> None:
    """Go on with a match that paused or was killed."""
    settings = read_pairs(choices)
    watch(
        lambda watcher: longgame.resume(
            match, budget=budget, seats=seat or (), settings=settings, commentator=commentator, watcher=watcher
        ),
        as_json,
        browser,
    )


def fork(
    match: MatchPath,
    at: Annotated[str, Option(metavar="TURN", help="The turn to play again, by number or by name.")],
    out: NewMatch,
    seat: Annotated[
        list[str] | None, Option(metavar="ROLE=PLAYER", help="Another player for a seat. The rest keep theirs.")
    ] = None,
    choices: Choices = None,
    budget: Budget = None,
    warden: Wardens = None,
    commentator: Commentator = None,
    browser: Browser = None,
    as_json: AsJson = False,
) -> None:
    """Play a copy of a match again from one of its turns."""
    settings = read_pairs(choices)
    watch(
        lambda watcher: longgame.fork(
            match,
            at,
            seat or (),
            out=out,
            settings=settings,
            budget=budget,
            warden=warden,
            commentator=commentator,
            watcher=watcher,
        ),
        as_json,
        browser,
    )


def watch(run: Callable[["Watcher"], "Match"], as_json: bool, browser: bool | None = None) -> None:
    """Run a match with the terminal watching, report how it stopped, and exit with the status for that."""
    from longgame.cli.live import LiveView
    from longgame.cli.results import print_result
    from longgame.match.driver import Interrupted

    # A person's briefs and prompts must stay out of the JSON. The view also swaps standard output, so it goes inside.
    with redirect_stdout(sys.stderr) if as_json else nullcontext(), LiveView(as_json, browser) as view:
        try:
            match = run(view)
        except Interrupted as interrupted:
            if interrupted.match is None:
                raise
            match = interrupted.match
    if as_json:
        print_json(match.to_dict())
    else:
        print_result(view.console, match)
    if match.status == "paused":
        raise Exit(EXIT_PAUSED)
