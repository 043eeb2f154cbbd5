"""What `longgame.analyze` returns, and its forms as JSON, tables and a page."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Final

from msgspec import to_builtins

from longgame.analysis.catalogue import measures_of
from longgame.analysis.destinations import html_file, make_way
from longgame.analysis.judging.model import Bill
from longgame.analysis.pooling import PlayerAnalysis
from longgame.analysis.results import MatchAnalysis
from longgame.core.game import Data
from longgame.core.paths import user_path

if TYPE_CHECKING:
    import pyarrow

FORMAT: Final = 1


@dataclass(repr=False)
class Analysis:
    matches: Sequence[MatchAnalysis]
    """In the order given. Each is read from a temporary file when it is asked for."""
    players: list[PlayerAnalysis]
    """Pooled over the admissible matches, or over all if `inadmissible`."""
    inadmissible: bool
    unreadable: dict[str, str]
    """The records that could not be opened, and why."""
    judge: Bill | None

    def to_dict(self) -> Data:
        """What `--json` prints."""
        data: Data = json.loads("".join(self.json()))
        return data

    def json(self) -> Iterator[str]:
        """The same as text, a match at a time."""
        games = set()
        yield f'{{"format": {FORMAT}, "matches": ['
        for index, match in enumerate(self.matches):
            games.add(match.game)
            yield f"{',' if index else ''}\n{json.dumps(_match_data(match))}"
        rest = {
            "players": self.players,
            "pools_inadmissible": self.inadmissible,
            "unreadable": self.unreadable,
            "judge": self.judge,
            "measures": {game: measures_of(game) for game in sorted(games)},
        }
        yield "\n]," + json.dumps(to_builtins(rest), indent=2).removeprefix("{") + "\n"

    def table(self, name: str) -> "pyarrow.Table":
        """One of the tables that `write_tables` writes. Its `to_pandas()` gives a data frame."""
        from longgame.analysis.tables import arrow_table

        return arrow_table(self, name)

    def write_tables(self, folder: str | Path, force: bool = False) -> list[Path]:
        """Write each table as CSV and as Parquet. Without `force`, no file that exists is written over."""
        from longgame.analysis.tables import table_files, write_tables

        paths = table_files(user_path(folder))
        make_way(paths, force)
        write_tables(self, paths[0].parent)
        return paths

    def write_html(self, path: str | Path, force: bool = False) -> Path:
        """Write the report, as one file that needs no other."""
        from longgame.analysis.report import render_report

        path = html_file(Path(path))
        make_way([path], force)
        path.write_text(render_report(self), encoding="utf-8")
        return path

    def __repr__(self) -> str:
        return f"<Analysis of {len(self.matches)} matches and {len(self.players)} players>"


def _match_data(match: MatchAnalysis) -> Data:
    data: Data = to_builtins(match)
    for role, seat in match.seats.items():
        for name, tally in seat.measures.items():
            data["seats"][role]["measures"][name]["value"] = tally.value
    return {"match": match.match, "admissible": match.admissible, **data}
