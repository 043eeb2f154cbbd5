"""A bot match of each game."""

from pathlib import Path

from longgame.cli.common import print_json
from longgame.cli.live import LiveView
from longgame.cli.results import print_result
from longgame.games import find_game, game_names
from longgame.match.start import play, unused_folder


def run_demo(out: Path, transcripts: bool, as_json: bool) -> None:
    matches = []
    for rulebook in map(find_game, game_names()):
        with LiveView(quiet=as_json or not transcripts) as view:
            matches.append(play(rulebook.name, rulebook.demo, out=unused_folder(out, rulebook.name), watcher=view))
        if not as_json:
            print_result(view.console, matches[-1])
            view.console.print()
    if as_json:
        print_json({"matches": [match.to_dict() for match in matches]})
