"""The commands for players outside the process."""

import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from longgame.cli.common import (
    EXIT_FAILED,
    EXIT_PAUSED,
    Budget,
    Choices,
    GameName,
    Seed,
    Wardens,
    print_json,
    read_pairs,
)
from longgame.core.text import printable

if TYPE_CHECKING:
    from longgame.match.summary import Match

_BEGAN = time.monotonic() - time.process_time()
"""The latest that this process can have started. Two that start together may reach the host far apart."""

_HOW_TO_CALL = """\
You hold a seat in a game. Play it with these commands, where ADDRESS is the one that you just used:
  longgame call ADDRESS read_rules          the rules; read them first
  longgame call ADDRESS TOOL KEY=VALUE...   a move; the reply has your next brief, or tells you to wait
  longgame call ADDRESS wait_for_turn       wait for your next brief
  longgame call ADDRESS help TOOL           a tool's parameters
Quote a value that has spaces. Give a list as JSON: KEY='["a", "b"]' or KEY='[{"name": "a"}]'."""


def mcp(
    game: GameName,
    role: Annotated[
        str | None, Option("--as", metavar="ROLE", help="The client's seat. The first free one if not given.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        Option(metavar="[ROLE=]PLAYER", help="A rival: bot, bot:STYLE, PROVIDER:MODEL or MODEL@URL."),
    ] = None,
    seed: Seed = None,
    choices: Choices = None,
    budget: Budget = None,
    warden: Wardens = None,
    out: Annotated[
        Path | None, Option(metavar="MATCH", help="The match's folder. Under ~/.longgame/matches if not given.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Log the result as JSON, on standard error.")] = False,
) -> None:
    """Serve one seat over stdio, for an MCP client's config.

    The match begins at the client's first move or wait. Started again with the same options, it resumes.
    """
    from longgame.cli.live import LiveView
    from longgame.cli.results import print_result
    from longgame.match.hosting.lobby import Lobby
    from longgame.match.hosting.own_match import OwnMatch
    from longgame.match.warding.choosing import with_wardens

    def report(match: "Match") -> None:
        if as_json:
            with redirect_stdout(sys.stderr):
                print_json(match.to_dict())
        else:
            print_result(view.console, match)

    with LiveView(quiet=True) as view:
        lobby = Lobby(
            OwnMatch(game, role, seat or (), seed, with_wardens(read_pairs(choices), warden), budget, out), view
        )
        if sys.stdin.isatty():
            view.notice("This command is for an MCP client to start. To play here: longgame play GAME --seat human")
        match = lobby.serve(report)
    if match and match.status == "paused":
        raise Exit(EXIT_PAUSED)


def call(
    address: Annotated[str, Argument(metavar="SEAT_URL", help="The address that `play --seat ROLE=mcp` printed.")],
    tool: Annotated[
        str | None, Argument(metavar="TOOL", help="Leave it out to see how to play, the tools and your brief.")
    ] = None,
    words: Annotated[list[str] | None, Argument(metavar="KEY=VALUE", help="Lists and objects as JSON.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object: status, refused and text.")] = False,
) -> None:
    """Make one call to a hosted seat.

    Exit status: 0 done, 1 the call was refused, 2 no seat is at that address, 3 the match is paused.
    """
    from longgame.match.hosting.client import SeatClient
    from longgame.players.outside_tools import WaitForTurn
    from longgame.players.tool_help import explain_tools

    seat = SeatClient(address, _BEGAN)
    if tool == "help" and words:
        text = printable(explain_tools(seat.tools(), words))
        print(json.dumps({"text": text}) if as_json else text)
        return
    if tool is None or tool == "help":
        tools = explain_tools(seat.tools())
        brief = seat.call(WaitForTurn.name, {"full": "true", "seconds": "2"})
        answer = brief._replace(text=f"{_HOW_TO_CALL}\n\n# Tools\n{tools}\n\n# Now\n{brief.text}")
    else:
        answer = seat.call(tool, read_pairs(words))

    if as_json:
        print_json({"status": answer.status, "refused": answer.refused, "text": answer.text})
    else:
        print(printable(answer.text))
    if answer.status == "paused":
        raise Exit(EXIT_PAUSED)
    if answer.refused:
        raise Exit(EXIT_FAILED)
