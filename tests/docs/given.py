"""The files that a page takes its reader to have. Each is made when an example first names it."""

import json
import shutil
from pathlib import Path

import longgame
from tests.docs.pages import ROOT, blocks
from tests.games.civ.exchange.helpers import Harness, write_tables

_RUN = "solar-flax-forum-10"


def _match(path, page):
    longgame.play("civ" if page.stem == "warden" else "brink", seed=1, out=path)


def _matches(path, page):
    _match(path / "first", page)


def _from_the_clone(path, page):
    shutil.copytree(ROOT / path.parent, path.parent)


def _first_toml(path, page):
    path.write_text(next(text for language, text in blocks(page) if language == "toml"), encoding="utf-8")


def _saved_game(path, page):
    longgame.export_match(longgame.play("diplomacy", seed=1, settings={"years": 4}).path, "lmvsgame", path)


def _civbench_log(path, page):
    log = Harness(_RUN).play_to(3).write_files(path.parent, local=True)
    for file in list(path.parent.iterdir()):
        file.rename(file.with_name(file.name.replace(log.stem.removeprefix("log"), path.stem.removeprefix("log"))))


def _civbench_dataset(path, page):
    write_tables(path / "tables", Harness(_RUN).play_to(3), Harness().play_to(3))


def _labelled_messages(path, page):
    messages = {"messages": ["Munich is safe.", "I will hold."], "sender_labels": [False, True]}
    people = {"speakers": ["france", "germany"], "receivers": ["germany", "france"]}
    when = {"seasons": ["Spring"] * 2, "years": ["1901"] * 2, "absolute_message_index": [0, 1]}
    path.write_text(json.dumps({"game_id": 1, **messages, **people, **when}), encoding="utf-8")


_MAKERS = {
    **dict.fromkeys(["first", "final", "matches/first", "matches/final"], _match),
    **dict.fromkeys(["matches", "results"], _matches),
    "examples/goofspiel/study.toml": _from_the_clone,
    "rules.toml": _first_toml,
    "careful.md": lambda path, page: path.write_text("Fold early.", encoding="utf-8"),
    "lmvsgame.json": _saved_game,
    f"~/.civ6-mcp/log_babylon_123_{_RUN}.jsonl": _civbench_log,
    "civbench-v1/": _civbench_dataset,
    "validation.jsonl": _labelled_messages,
}


def provide(names, page):
    for name in names:
        if name in _MAKERS and not (path := Path(name).expanduser()).exists():
            _MAKERS[name](path, page)
