"""Brings games played elsewhere into records, and writes records in other formats."""

from contextlib import closing
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput, unknown
from longgame.core.game import ARCHIVE
from longgame.core.release import RELEASE
from longgame.core.rulebook import Rulebook, Script
from longgame.core.text import printable
from longgame.games import find_game, game_names
from longgame.match.referee import Referee
from longgame.match.summary import Match, load
from longgame.match.terms import DEFAULT_BUDGET, choose_seed
from longgame.record.base import Entry
from longgame.record.entries import FORMAT, Pause, Seating, SeatOptions, Start
from longgame.record.writing import RecordWriter, refuse_to_overwrite

IMPORT_LIMIT = 500 << 20


def import_match(file: str | Path, out: str | Path) -> Match:
    """Make a match of a saved game in any format that an installed game reads. Raises `BadInput`."""
    folder = Path(out).expanduser()
    refuse_to_overwrite(folder)
    rulebook, script = _read_script(Path(file).expanduser())
    game = rulebook.game(script.settings, choose_seed(None), None)
    seats = {role: Seating(printable(script.players.get(role, "unknown")), SeatOptions()) for role in game.roles}
    settings = msgspec.to_builtins(script.settings)
    start = Start(
        RELEASE,
        settings,
        seats,
        True,
        DEFAULT_BUDGET,
        FORMAT,
        rulebook.name,
        rulebook.version,
        game.seed,
        script.source,
    )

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

    with closing(RecordWriter(folder)) as writer:
        writer.create(opening, groups)
    return load(folder)


def _read_script(file: Path) -> tuple[Rulebook, Script]:
    try:
        if file.stat().st_size > IMPORT_LIMIT:
            raise BadInput(f"{file} is larger than the limit of {IMPORT_LIMIT >> 20} MB.")
        content = file.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None
    formats: list[str] = []
    for rulebook in map(find_game, game_names()):
        formats += rulebook.exporters
        for importer in rulebook.importers:
            if script := importer(content):
                return rulebook, script
    raise BadInput(f"{file} is not a saved game in a format that can be imported ({', '.join(formats)}).")


def export_match(match: str | Path, format: str, out: str | Path) -> Path:
    """Write a match in one of its game's formats, to a file that does not exist yet. Raises `BadInput`."""
    loaded = load(Path(match).expanduser())
    exporters = find_game(loaded.start.game).exporters
    if format.lower() not in exporters:
        raise BadInput(unknown(f"format for {loaded.start.game}", format, exporters))
    content = exporters[format.lower()](loaded.path)
    path = Path(out).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
    return path
