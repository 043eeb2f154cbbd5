"""Brings games played elsewhere into records."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput, unknown
from longgame.core.events import Event
from longgame.core.files import refuse_larger
from longgame.core.game import ARCHIVE
from longgame.core.paths import user_path
from longgame.core.release import RELEASE
from longgame.core.rulebook import Rulebook, Script, Transcript
from longgame.core.text import printable
from longgame.games import find_game, game_names
from longgame.match.referee import Referee, happened
from longgame.match.summary import Match, load
from longgame.match.terms import DEFAULT_BUDGET, choose_seed
from longgame.record.base import Entry
from longgame.record.entries import FORMAT, Pause, Seating, SeatOptions, Start
from longgame.record.writing import RecordWriter, refuse_to_overwrite

IMPORT_LIMIT = 500 << 20


def import_match(file: str | Path, out: str | Path, run: str | None = None) -> Match:
    """Make a match of a saved game in any format that an installed game reads. Raises `BadInput`.

    Where the file or folder holds several games, `run` is one of `runs_in(file)`.
    """
    path, folder = user_path(file), user_path(out)
    refuse_to_overwrite(folder)
    runs = _find_runs(path)
    if run is None and len(runs) > 1:
        raise BadInput(f"{path} holds {len(runs)} games. Name one as the run: {', '.join(runs)}.")
    if run is not None and run not in runs:
        raise BadInput(unknown("run", run, runs))
    if runs:
        rulebook, read = runs[run or next(iter(runs))]
        opening, groups = _transcribe(rulebook, read())
    else:
        opening, groups = _replay(*_read_script(path), path)
    with closing(RecordWriter(folder)) as writer:
        writer.create(opening, groups)
    return load(folder)


def runs_in(file: str | Path) -> list[str]:
    """The names of the games in a file or folder of a format that can hold several. Raises `BadInput`."""
    return list(_find_runs(user_path(file)))


def _find_runs(path: Path) -> dict[str, tuple[Rulebook, Callable[[], Transcript]]]:
    try:
        path.stat()
        return {
            name: (rulebook, read)
            for rulebook in map(find_game, game_names())
            for transcriber in rulebook.transcribers.values()
            for name, read in transcriber(path).items()
        }
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def _start(rulebook: Rulebook, game: Script | Transcript, roles: Iterable[str], seed: int) -> Start:
    external = isinstance(game, Transcript)
    return Start(
        release=RELEASE,
        settings=msgspec.to_builtins(game.settings),
        seats={role: Seating(printable(game.players.get(role, "unknown")), SeatOptions()) for role in roles},
        anonymous=True,
        budget=DEFAULT_BUDGET,
        format=FORMAT,
        game=rulebook.name,
        rules=0 if external else rulebook.version,
        seed=seed,
        source=game.source,
        external=external,
    )


def _transcribe(rulebook: Rulebook, transcript: Transcript) -> tuple[list[Entry], list[list[Entry]]]:
    start = _start(rulebook, transcript, transcript.players, transcript.seed)
    return [start], [[happened(entry) if isinstance(entry, Event) else entry] for entry in transcript.entries]


def _replay(rulebook: Rulebook, script: Script, file: Path) -> tuple[list[Entry], list[list[Entry]]]:
    game = rulebook.game(script.settings, choose_seed(None), None)
    start = _start(rulebook, script, game.roles, game.seed)
    referee = Referee(game)
    opening = [start, *referee.opening()]
    groups: list[list[Entry]] = []
    for call in script.calls:
        called, consequences = referee.attempt(ARCHIVE, call.name, call.arguments())
        if not called.applied:
            raise BadInput(f"{file} cannot be imported at {game.turn_name}. {called.result}")
        groups.append([called, *consequences])
    if game.ending is None:
        groups.append([Pause("The imported game stops here.", game.turn, game.standings(), game.digest())])
    return opening, groups


def _read_script(file: Path) -> tuple[Rulebook, Script]:
    try:
        refuse_larger(file, IMPORT_LIMIT)
        content = b"" if file.is_dir() else file.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None
    formats: list[str] = []
    for rulebook in map(find_game, game_names()):
        formats += [*rulebook.exporters, *rulebook.transcribers]
        for importer in rulebook.importers:
            if script := importer(content):
                return rulebook, script
    raise BadInput(f"{file} is not a saved game in a format that can be imported ({', '.join(formats)}).")
