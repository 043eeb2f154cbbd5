"""An analysis in the terminal."""

import textwrap
from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text

from longgame.analysis.digest import Digest, headline, topics
from longgame.analysis.pooling import PlayerAnalysis, names_a_bot
from longgame.analysis.profile import DIMENSIONS
from longgame.analysis.results import Estimate, MatchAnalysis
from longgame.analysis.whole import Analysis
from longgame.analysis.wording import basis, figure, interval, titled
from longgame.cli.console import plain_console, plain_table, score_cell, turn_label
from longgame.core.measures import Measure
from longgame.core.text import counted, printable, series
from longgame.record.sheet import Remark

_NOT_MEASURED = "-"
_TITLE_WIDTH = 26
_HEADING_WIDTH = 16
_FEW = 3
"""Seats that leave room to say what each share is made of."""
_TONES = {"bad": "red", "good": "green", "neutral": ""}


def print_analysis(analysis: Analysis, everything: bool, suggest_report: bool) -> None:
    _Printer(Digest(analysis, examples=1), everything).print(suggest_report)


class _Printer:
    def __init__(self, digest: Digest, everything: bool) -> None:
        self._digest = digest
        self._everything = everything
        self._console = plain_console()
        self._columns = [column for column in digest.columns if not names_a_bot(column.player)] or digest.columns
        # Long names get a number, and are spelled out once.
        self._headings = {
            column.player: column.player if digest.only or len(column.player) <= _HEADING_WIDTH else f"[{number}]"
            for number, column in enumerate(self._columns, 1)
        }

    def print(self, suggest_report: bool) -> None:
        digest = self._digest
        if digest.only:
            self._one_match(digest.only)
        else:
            self._many_matches()
        if self._columns:
            self._profiles()
        for game in digest.games:
            if any(game in column.games for column in self._columns):
                self._game(game)
                self._findings(game)

        if digest.only:
            self._say("")
        if self._columns:
            ranges = "" if digest.only else " In brackets: the 95% interval."
            self._say(f"{_NOT_MEASURED} is not measured.{ranges}", "dim")
        if work := digest.judging:
            self._say(
                f"* is model-labelled, by {work.judge}. It answered {work.answered} of "
                f"{counted(work.requests, 'request')}. Labels dropped for a false quotation: {work.dropped}.",
                "dim",
            )
        if self._columns and not self._everything:
            self._say("--all shows every measure.", "dim")
        if suggest_report:
            self._say("--html FILE adds plots, each measure's meaning and the evidence for findings.", "dim")

    def _one_match(self, match: MatchAnalysis) -> None:
        ending = f"ended in turn {match.turns} by {match.reason.replace('_', ' ')}"
        self._say(
            f"{match.game.capitalize()}, {match.match}: {ending if match.status == 'finished' else 'unfinished'}.",
            "bold",
        )
        self._say(
            "It is admissible." if match.admissible else "It is not admissible:", "" if match.admissible else "red"
        )
        for remark in match.objections:
            self._say(f"{remark.text}{_lines(remark.at)}", "red", 2)
        for remark in match.marks:
            self._say(f"Note: {remark.text}", "yellow")
        table = plain_table(["rank", "role", "player"], ["score"])
        for seat in match.ranked:
            score = "" if seat.score is None else score_cell(seat.score)
            table.add_row(str(seat.rank or ""), seat.role, seat.name, score)
        self._console.print(table)

    def _many_matches(self) -> None:
        digest, analysis = self._digest, self._digest.analysis
        self._say(f"{counted(len(analysis.matches), 'match', 'matches')}, {digest.admissible} admissible.", "bold")
        if digest.objections:
            self._say(
                "Pooled, though they do not count:"
                if analysis.inadmissible
                else "Left out (--inadmissible pools them):"
            )
        self._remarks(digest.objections, "red")
        if digest.marks:
            self._say("To bear in mind:")
        self._remarks(digest.marks, "yellow")
        if digest.mixed_rules:
            self._say(f"The figures of {series(digest.mixed_rules)} pool more than one version of the rules.", "yellow")
        if len(self._columns) < len(digest.columns):
            self._say("The bots' figures are in the report, the JSON and the tables.", "dim")
        for name, heading in self._headings.items():
            if heading != name:
                self._say(f"{heading} {name}")
        self._say("")

    def _remarks(self, by_code: Mapping[str, Sequence[tuple[str, Remark]]], style: str) -> None:
        for code, found in by_code.items():
            (match, remark), others = found[0], len({match for match, _ in found}) - 1
            self._say(f"{titled(code)}: {match}{f' and {others} more' if others else ''}. {remark.text}", style, 2)

    def _profiles(self) -> None:
        rows = [
            (
                titled(axis) + "*" * any(axis in column.model_labelled for column in self._columns),
                [self._cell(None, column.profile.get(axis)) for column in self._columns],
            )
            for axis in DIMENSIONS
        ]
        self._table("Profile, 0 to 100", self._columns, rows)

    def _game(self, game: str) -> None:
        columns = [column for column in self._columns if game in column.games]
        if not self._digest.only:
            self._say(f"{game.capitalize()}, {counted(self._digest.games[game], 'match', 'matches')}", "bold underline")
        missing: dict[str, list[Measure]] = {}
        shown = topics(game, columns)
        if not self._everything:
            shown = [headline(game, columns), *(topic for topic in shown if topic.is_profile)]
        for topic in shown:
            rows = [
                (m.title + "*" * m.judged, [self._cell(m, column.games[game].get(m.name)) for column in topic.columns])
                for m in topic.measures
            ]
            if rows:
                self._table(topic.title, topic.columns, rows)
            for because, measures in topic.missing.items():
                missing.setdefault(because, []).extend(measures)
        for because, measures in missing.items():
            self._say(f"Not measured, because {because}: {'; '.join(m.title for m in measures)}.", "dim")

    def _cell(self, measure: Measure | None, estimate: Estimate | None) -> str:
        if estimate is None:
            return _NOT_MEASURED
        value = figure(measure, estimate.value) if measure else f"{estimate.value:.0f}"
        if not self._digest.only:
            within = interval(measure, estimate)
        elif measure and measure.form == "share" and estimate.count > 1 and len(self._columns) <= _FEW:
            within = basis(measure, estimate)
        else:
            within = ""
        return f"{value} ({within})" if within else value

    def _table(self, title: str, columns: Sequence[PlayerAnalysis], rows: Sequence[tuple[str, Sequence[str]]]) -> None:
        """Columns that do not fit beside the others go on in a table of their own."""
        headings = [printable(self._headings[column.player]) for column in columns]
        widths = [max(map(cell_len, [heading, *(cells[i] for _, cells in rows)])) for i, heading in enumerate(headings)]
        room = self._console.width - _TITLE_WIDTH
        gap = 2 if sum(widths) + 2 * len(widths) <= room else 1
        groups: list[list[int]] = [[]]
        for index, width in enumerate(widths):
            if groups[-1] and sum(widths[earlier] + gap for earlier in groups[-1]) + width + gap > room:
                groups.append([])
            groups[-1].append(index)
        for group in groups:
            table = plain_table([title], [headings[index] for index in group])
            table.show_edge, table.padding = False, (0, gap - 1, 0, 0)
            for name, cells in rows:
                table.add_row(name, *(cells[index] for index in group))
            self._console.print(table, "")

    def _findings(self, game: str) -> None:
        kinds = [kind for kind in self._digest.kinds(game) if self._headings.keys() & kind.counts]
        if kinds:
            self._say("")
            self._say("Findings, with an example of each", "bold")
        for kind in kinds:
            finding, match, *_ = kind.examples[0]
            counts = ", ".join(
                f"{n} by {self._headings[name]}" for name, n in kind.counts.most_common() if name in self._headings
            )
            self._say(f"{titled(kind.name)}{'*' * finding.model_labelled}: {counts}", _TONES[finding.tone])
            turn = turn_label(finding.turn_name)
            where = turn if self._digest.only else f"{match}, {turn}"
            self._say(f"{where}: {' '.join(finding.text.split())}{_lines(finding.at)}", "dim", 2)
        if not self._digest.only:
            self._say("")

    def _say(self, text: str, style: str = "", indent: int = 0) -> None:
        """Paths stay whole, so that they can be copied."""
        margin = " " * indent
        lines = textwrap.fill(
            printable(text),
            self._console.width,
            initial_indent=margin,
            subsequent_indent=margin + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        self._console.print(Text(lines, style), soft_wrap=True)


def _lines(at: Sequence[int]) -> str:
    shown = ", ".join(map(str, at[:4])) + ", ..." * (len(at) > 4)
    return f" ({'lines' if at[1:] else 'line'} {shown})" if at else ""
