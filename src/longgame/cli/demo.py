"""A bot match of each game that needs no other program, and then the site."""

import sys
from pathlib import Path

from longgame.cli.common import print_json
from longgame.cli.console import plain_console
from longgame.cli.live import LiveView
from longgame.cli.results import print_result
from longgame.cli.serving import serve
from longgame.core.text import shell_word
from longgame.games import find_game, game_names
from longgame.match.start import play, unused_folder
from longgame.match.summary import Match


def run_demo(out: Path, opens: bool, as_json: bool) -> None:
    console = plain_console()
    matches: list[Match] = []
    for rulebook in map(find_game, game_names()):
        if rulebook.game.external:
            continue
        folder = unused_folder(out, rulebook.name)
        # One transcript is a good read. A second would scroll it away.
        with LiveView(quiet=as_json or not opens or bool(matches)) as view:
            matches.append(
                play(rulebook.name, rulebook.demo, settings=rulebook.demo_settings, out=folder, watcher=view)
            )
        if not as_json:
            print_result(console, matches[-1])
            console.print()
    if as_json:
        print_json({"matches": [match.to_dict() for match in matches]})
    elif opens and sys.stdout.isatty():
        serve(out)
    else:
        # A script would wait for ever on a server.
        console.print(f"Watch them with: longgame serve {shell_word(str(out))}", soft_wrap=True)
