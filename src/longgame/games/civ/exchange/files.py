"""Finds the games in CivBench's files, its folders of runs and its dataset's tables."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from longgame.core.errors import BadInput
from longgame.core.files import refuse_larger
from longgame.core.nesting import TOO_DEEP
from longgame.games.civ.exchange.rows import (
    CityRow,
    GameRow,
    LogRow,
    Manifest,
    PlayerRow,
    RowT,
    Run,
    Terms,
    read_row,
)

Runs = dict[str, Callable[[], Run]]
"""By name. Each is read only when it is asked for, so a whole dataset never has to fit in memory."""

FILE_LIMIT = 500 << 20

_LOCAL = re.compile(r"(?:log|diary)_(.+?)(?:_cities)?\.jsonl")
_IN_A_RUN = ("log.jsonl", "diary.jsonl", "cities.jsonl", "manifest.json")
_TABLES = ("tool_calls.parquet", "player_rows.parquet", "city_rows.parquet", "games.parquet")
_FIRST_LINE = 1 << 20


def find_runs(path: Path) -> Runs:
    """A file stands for its whole game: the others that belong with it are looked for beside it."""
    if path.is_dir():
        folders = (path, path / "tables", path / "runs", path / "raw" / "runs")
        return next(filter(None, map(_in_folder, folders)), {})
    if path.suffix == ".parquet":
        if path.name not in _TABLES:
            raise BadInput(f"{path} is not one of the dataset's tables that can be imported: {', '.join(_TABLES)}.")
        return _in_tables(path.parent)
    if path.name in _IN_A_RUN:
        return _in_run(path.parent)
    if named := _LOCAL.fullmatch(path.name):
        return _local(path.parent, named[1])
    return _renamed(path)


def _in_folder(folder: Path) -> Runs:
    if not folder.is_dir():
        return {}
    runs = _in_tables(folder) or _in_run(folder)
    for child in () if runs else sorted(folder.iterdir()):
        named = _LOCAL.fullmatch(child.name)
        runs |= _local(folder, named[1]) if named else _in_run(child)
    return runs


def _in_run(folder: Path) -> Runs:
    log, diary, cities, manifest = (folder / name for name in _IN_A_RUN)
    name = folder.resolve().name
    return {name: partial(_read_files, name, log, diary, cities, manifest)} if log.exists() or diary.exists() else {}


def _local(folder: Path, name: str) -> Runs:
    files = (f"log_{name}.jsonl", f"diary_{name}.jsonl", f"diary_{name}_cities.jsonl")
    return {name: partial(_read_files, name, *(folder / file for file in files))}


def _renamed(file: Path) -> Runs:
    """A log or a diary under another name is known by its first row, and is imported alone."""
    with _reading(file), file.open("rb") as opened:
        first = opened.read(_FIRST_LINE).lstrip(b"\xef\xbb\xbf \r\n").partition(b"\n")[0]
    if b'"result_summary"' in first and b'"tool"' in first:
        return {file.stem: partial(_read_files, file.stem, log=file)}
    if b'"is_agent"' in first and b'"pid"' in first:
        return {file.stem: partial(_read_files, file.stem, diary=file)}
    return {}


def _read_files(
    name: str,
    log: Path | None = None,
    diary: Path | None = None,
    cities: Path | None = None,
    manifest: Path | None = None,
) -> Run:
    terms = Terms()
    for written in _lines(manifest, Manifest):
        terms = read_row(written.metadata | {"mcp_version": written.mcp_version}, Terms, str(manifest))
    return Run(name, [*_lines(log, LogRow)], [*_lines(diary, PlayerRow)], [*_lines(cities, CityRow)], terms)


def _lines(file: Path | None, kind: type[RowT]) -> Iterator[RowT]:
    if file is None or not file.exists():
        return
    refuse_larger(file, FILE_LIMIT)
    with _reading(file), file.open(encoding="utf-8-sig") as opened:
        # A manifest is one object, which an editor may have spread over many lines.
        lines = [opened.read()] if kind is Manifest else opened
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                values = msgspec.json.decode(line)
            except RecursionError:
                raise BadInput(f"Line {number} of {file} is {TOO_DEEP}.") from None
            except msgspec.DecodeError as error:
                if number > 1 and not line.endswith("\n"):
                    return  # The harness was stopped in the middle of its last line.
                raise BadInput(f"Line {number} of {file} is not a JSON object on one line ({error}).") from None
            yield read_row(values, kind, f"Line {number} of {file}")


def _in_tables(folder: Path) -> Runs:
    calls, players, _, games = (folder / name for name in _TABLES)
    if games.exists() and not (calls.exists() or players.exists()):
        raise BadInput(f"{games} only lists the games. Put {calls.name} and {players.name} beside it.")
    names = {row["runId"] for table in (calls, players) for row in _table(table, columns=["runId"])}
    return {name: partial(_read_tables, folder, name) for name in sorted(names) if name}


def _read_tables(folder: Path, name: str) -> Run:
    def rows(table: str, kind: type[RowT]) -> list[RowT]:
        numbered = enumerate(_table(folder / table, run=name), 1)
        return [read_row(row, kind, f"Row {number} of the run {name} in {folder / table}") for number, row in numbered]

    calls, players, cities, games = _TABLES
    game = next(iter(rows(games, GameRow)), GameRow())
    return Run(name, rows(calls, LogRow), rows(players, PlayerRow), rows(cities, CityRow), game, game.ending())


def _table(file: Path, run: str | None = None, columns: list[str] | None = None) -> Iterator[dict[str, Any]]:
    if not file.exists():
        return
    from pyarrow import ArrowException, dataset

    with _reading(file):
        try:
            table = dataset.dataset(file, format="parquet")
            if "runId" not in table.schema.names or table.schema.field("runId").type not in ("string", "large_string"):
                raise BadInput(f"{file} has no column of text named runId, by which the tables are joined.")
            chosen = None if run is None else dataset.field("runId") == run
            for batch in table.to_batches(columns=columns, filter=chosen, batch_size=4096, use_threads=False):
                yield from batch.to_pylist()
        except ArrowException as error:
            hint = "If it is only a pointer, download it with `git lfs pull`."
            raise BadInput(f"{file} is not a whole Parquet file. {hint} ({error})") from None


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise BadInput(f"{file} is not UTF-8 text. Save it as that, or use the file that CivBench wrote.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror or error}.") from None
