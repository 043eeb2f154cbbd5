"""The commands that only read: a match's transcript, and the list of games."""

from typing import Annotated

from typer import Argument, Option

import longgame
from longgame.cli.common import AsJson, MatchPath, print_json


def show(
    match: MatchPath,
    role: Annotated[str | None, Option("--as", metavar="ROLE", help="Only what this seat knew.")] = None,
    full: Annotated[bool, Option("--full", help="Add every prompt, brief, model reply and tool call.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a match's transcript, whole or as one seat knew it."""
    from itertools import islice

    from longgame.cli.console import plain_console
    from longgame.cli.feed import print_lines
    from longgame.cli.results import print_result, print_standings
    from longgame.cli.transcript import detailed_line, story_line

    loaded = longgame.load(match)
    lines = filter(None, map(detailed_line if full else story_line, loaded.entries(role)))
    if as_json:
        about = loaded.to_dict() if role is None else {"match": str(loaded.path), "role": loaded.find_role(role)}
        print_json(about | {"transcript": [line.text for line in lines]})
        return
    console = plain_console()
    while batch := list(islice(lines, 500)):
        print_lines(console, batch)
    if role is None:
        print_result(console, loaded)
    elif loaded.status == "finished":
        print_standings(console, loaded, players=not loaded.setup.anonymous)


def games(
    game: Annotated[str | None, Argument(metavar="GAME", help="Describe this game in full.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the games, or one game's roles, bots, settings and tools."""
    from longgame.cli.catalogue import describe_game, game_facts
    from longgame.games import find_game, game_names

    rulebooks = [find_game(name) for name in ([game] if game else game_names())]
    if as_json:
        print_json({rulebook.name: game_facts(rulebook) for rulebook in rulebooks})
    elif game:
        print(describe_game(rulebooks[0]))
    else:
        print("\n".join(f"{rulebook.name:12}{rulebook.summary}" for rulebook in rulebooks))
