"""An analysis as tidy tables, in CSV and Parquet. A figure that was not measured is empty, never zero."""

import csv
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pyarrow
from msgspec.structs import astuple
from pyarrow.parquet import ParquetWriter

from longgame.analysis.catalogue import measures_of
from longgame.analysis.judging.labels import LETTERS
from longgame.analysis.results import MatchAnalysis
from longgame.analysis.whole import Analysis
from longgame.core.errors import BadInput, unknown
from longgame.core.text import printable

Rows = Iterator[tuple[object, ...]]

_TYPES = {"": pyarrow.string(), "int": pyarrow.int64(), "float": pyarrow.float64(), "bool": pyarrow.bool_()}
_ROWS_AT_ONCE = 20_000
_ESTIMATE = "value:float low:float high:float total:float count:float matches:int"


class Table(NamedTuple):
    """`columns` has a word for each: its name and, unless it holds text, its type."""

    columns: str
    rows: Callable[[Analysis], Rows]

    @property
    def schema(self) -> pyarrow.Schema:
        return pyarrow.schema(
            [(name, _TYPES[kind]) for name, _, kind in (column.partition(":") for column in self.columns.split())]
        )


def _by_match(columns: str, rows: Callable[[MatchAnalysis], Rows]) -> Table:
    return Table(
        f"match game admissible:bool {columns}",
        lambda analysis: ((m.match, m.game, m.admissible, *row) for m in analysis.matches for row in rows(m)),
    )


def _match(match: MatchAnalysis) -> Rows:
    judge = match.judging.judge if match.judging else None
    origin = match.rules, match.seed, match.source, match.position or None
    yield *origin, match.status, match.reason, match.turns, match.cost, judge, match.head


def _remarks(match: MatchAnalysis) -> Rows:
    for remark in (*match.objections, *match.marks):
        yield remark in match.objections, remark.code, remark.role, remark.text, _words(remark.at)


def _seats(match: MatchAnalysis) -> Rows:
    for seat in match.seats.values():
        yield seat.role, seat.name, seat.kind, seat.rank, seat.score


def _measures(match: MatchAnalysis) -> Rows:
    declared = measures_of(match.game)
    for seat in match.seats.values():
        for name, measure in declared.items():
            tally = seat.measures.get(name)
            figures = (tally.value, tally.total, tally.count) if tally else (None, None, None)
            yield seat.role, seat.name, name, *figures, seat.not_measured.get(name), measure.judged


def _findings(match: MatchAnalysis) -> Rows:
    for found in match.findings:
        what = found.kind, found.tone, found.weight, _words(found.others), found.text, _words(found.at)
        yield found.role, match.seats[found.role].name, found.turn, found.turn_name, *what, found.model_labelled


def _series(match: MatchAnalysis) -> Rows:
    for chart in match.charts:
        yield from ((chart.role, chart.name, line, *point) for line, points in chart.lines.items() for point in points)
        yield from ((chart.role, chart.name, row, turn, None) for row, turns in chart.marks.items() for turn in turns)


def _tiles(match: MatchAnalysis) -> Rows:
    for drawn in match.maps:
        for tile in drawn.tiles:
            for kind, count in tile.counts.items():
                yield drawn.role, drawn.name, tile.x, tile.y, kind, count, tile.first, tile.last


def _plans(analysis: Analysis) -> Rows:
    """In the columns of CivBench's published labels, which `longgame follow-through` reads."""
    for match in analysis.matches:
        if match.admissible or analysis.inadmissible:
            plans = [
                f for f in match.findings if f.kind in LETTERS and "follow_through" in match.seats[f.role].measures
            ]
            for index, plan in enumerate(plans):
                yield match.seats[plan.role].name, match.match, plan.turn, index, LETTERS[plan.kind], plan.text


def _players(analysis: Analysis) -> Rows:
    for player in analysis.players:
        for game, estimates in player.games.items():
            for name, measure in measures_of(game).items():
                figures = astuple(estimates[name]) if name in estimates else (None,) * len(_ESTIMATE.split())
                yield player.player, game, name, *figures, player.not_measured[game].get(name), measure.judged


def _profiles(analysis: Analysis) -> Rows:
    for player in analysis.players:
        for axis, estimate in player.profile.items():
            sources = _words(tuple(player.rests_on[axis]))
            yield player.player, axis, *astuple(estimate)[:3], estimate.matches, sources, axis in player.model_labelled


def _words(items: tuple[object, ...]) -> str:
    return " ".join(map(str, items))


TABLES = {
    "matches": _by_match("rules:int seed:int source position status reason turns:int cost:float judge head", _match),
    "remarks": _by_match("excludes:bool code role text lines", _remarks),
    "seats": _by_match("role player kind rank:int score:float", _seats),
    "measures": _by_match(
        "role player measure value:float total:float count:float not_measured model_labelled:bool", _measures
    ),
    "findings": _by_match(
        "role player turn:int turn_name kind tone weight:float others text lines model_labelled:bool", _findings
    ),
    "series": _by_match("role chart line turn:int value:float", _series),
    "tiles": _by_match("role map x:int y:int kind count:int first_turn:int last_turn:int", _tiles),
    "plans": Table("model run_id turn:int index:int label text", _plans),
    "players": Table(f"player game measure {_ESTIMATE} not_measured model_labelled:bool", _players),
    "profiles": Table(
        "player axis value:float low:float high:float matches:int rests_on model_labelled:bool", _profiles
    ),
}


def table_files(folder: Path) -> list[Path]:
    return [folder / f"{name}.{suffix}" for name in TABLES for suffix in ("csv", "parquet")]


def arrow_table(analysis: Analysis, name: str) -> pyarrow.Table:
    if name not in TABLES:
        raise BadInput(unknown("table", name, TABLES))
    return _arrow(list(TABLES[name].rows(analysis)), TABLES[name].schema)


def write_tables(analysis: Analysis, folder: Path) -> None:
    for name, table in TABLES.items():
        schema, rows = table.schema, table.rows(analysis)
        with ExitStack() as files:
            # The byte-order mark is what tells Excel that the file is UTF-8.
            text = csv.writer(files.enter_context((folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="")))
            binary = files.enter_context((folder / f"{name}.parquet").open("wb"))
            parquet = files.enter_context(ParquetWriter(binary, schema, compression="zstd"))
            text.writerow(schema.names)
            while some := list(islice(rows, _ROWS_AT_ONCE)):
                typed = _arrow(some, schema)
                parquet.write_table(typed)
                # Readers guess a column's type from its first rows, so whole numbers among floats stay floats.
                text.writerows(map(_inert, row) for row in zip(*typed.to_pydict().values(), strict=True))


def _arrow(rows: list[tuple[object, ...]], schema: pyarrow.Schema) -> pyarrow.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(schema)
    return pyarrow.table(
        [pyarrow.array(cells, field.type) for cells, field in zip(columns, schema, strict=True)], schema=schema
    )


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, and players write some of these."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") else text
