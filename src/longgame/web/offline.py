"""A match as one HTML file that plays with no server and no network."""

import gzip
from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from longgame.web.analyses import moments_of
from longgame.web.pages import Filed, render
from longgame.web.recording import Recording
from longgame.web.replay import replay_of
from longgame.web.secrecy import keeps_secrets
from longgame.web.sight import ALL, PUBLIC, Sight
from longgame.web.stages import find_stage


def match_file(folder: Path, name: str = "", up: str | None = None, tell: Callable[[str], None] | None = None) -> bytes:
    """A match that keeps its secrets is written with what everyone knew, and no more."""
    recording = Recording(folder)
    if tell and keeps_secrets(recording.match):
        tell("A person or an outside program has yet to finish this match, so the file has only what everyone knew.")
    game = recording.match.start.game
    stage = find_stage(game)
    packed = {title: _pack(value) for title, value in _contents(recording)}
    name = name or folder.resolve().name
    return render(
        "match.html", Filed(stage, up), name=name, game=game, stage=stage, seated=False, packed=packed
    ).encode()


def _contents(recording: Recording) -> Iterator[tuple[str, object]]:
    """Each is unpacked only when the page needs it. The first is the viewpoint that it opens with."""
    guarded = keeps_secrets(recording.match)
    viewpoints = [PUBLIC] if guarded else [ALL, PUBLIC, *recording.match.setup.seats]
    for viewpoint in viewpoints:
        sight = Sight(recording, viewpoint, guarded)
        replay = replay_of(sight, viewpoints) | {"edition": ""}
        yield f"replay-{viewpoint}", replay | ({"status": "paused"} if replay["status"] == "live" else {})
        if viewpoint == ALL:
            yield "moments", moments_of(recording.folder)
            yield from ((f"texts-{chunk}", sight.texts(chunk)) for chunk in sight.chunks())


def _pack(value: object) -> str:
    return b64encode(gzip.compress(msgspec.json.encode(value), 6, mtime=0)).decode()
