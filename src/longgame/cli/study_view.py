"""The terminal for a study: its forecast, its progress, and how it stopped."""

import time
from collections import Counter
from contextlib import suppress
from typing import Self

from rich.console import RenderableType
from rich.live import Live
from rich.text import Text

from longgame.cli.console import plain_console, progress_panel
from longgame.core.text import counted, dollars, printable, series, shell_word
from longgame.study.folder import Study
from longgame.study.forecast import Detectable, Forecast
from longgame.study.plan import Primary
from longgame.study.progress import Playing, Progress, StudyWatcher

_LINE_SECONDS = 10.0
_REMINDER_SECONDS = 300.0
_MATCHES_SHOWN = 8
_REASONS_SHOWN = 5

_BASES = {
    "file": "The spread of a block's difference, {spread:.3g}, is the file's.",
    "bots": "The spread of a block's difference, {spread:.3g}, is that of these bots on other seeds.",
    "stand_ins": "That is if the players vary as bots do and shared seeds gain nothing. "
    "The report of a small study gives the real spread: put it in the file as spread = X.",
    "deviations": "That is if shared seeds gain nothing. "
    "For the measure's own units, take spread = X from the report of a small study.",
}


class StudyView(StudyWatcher):
    """With `quiet`, standard output is left for a report."""

    def __init__(self, quiet: bool) -> None:
        super().__init__()
        self._console = plain_console(stderr=quiet)
        self._live: Live | None = None
        self._first: tuple[float, float] | None = None
        self._printed, self._printed_at = "", time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def begin(self, forecast: Forecast) -> None:
        self._print_plan(forecast)
        self._print_notes(forecast)

    def update(self, progress: Progress) -> None:
        now = time.monotonic()
        self._first = self._first or (now, progress.played)
        status, since = _status(progress), now - self._printed_at
        elapsed, gained = now - self._first[0], progress.played - self._first[1]
        clock = f"{_duration(elapsed)} so far"
        if elapsed > 5 and gained > 0.01 and progress.playing:
            clock += f", about {_duration(elapsed * (1 - progress.played) / gained)} to go"
        if self._console.is_terminal:
            if not self._live:
                self._live = Live(console=self._console, transient=True, auto_refresh=False)
                self._live.start()
            with suppress(OSError):
                self._live.update(self._panel(progress, status, clock), refresh=True)
        elif since >= (_LINE_SECONDS if status != self._printed else _REMINDER_SECONDS):
            self._printed, self._printed_at = status, now
            self._print(f"[{status}; {clock}]", "dim")

    def say(self, text: str) -> None:
        self._print(text, "yellow")

    def print_dry_run(self, forecast: Forecast) -> None:
        self._print_plan(forecast)
        self._row("Time", _time(forecast.least_seconds or 0, forecast.seconds or 0))
        self._row("Detects", _detects(forecast.detectable, forecast.primary))
        self._print_notes(forecast)
        self._print("That was a dry run: nothing was spent or written.")

    def print_result(self, study: Study) -> None:
        facts, path = study.to_dict(), shell_word(study.path.as_posix())
        matches, blocks = facts["matches"], facts["blocks"]
        spent = f" Spent {dollars(study.spent)} of {dollars(study.budget)}." * bool(study.spent)
        if study.status == "finished":
            self._print(f"Finished: {counted(matches['planned'], 'match', 'matches')}.{spent}", "bold")
        else:
            self._print(f"Paused. {facts['reason']}", "bold yellow")
            others = "".join(f", {matches[name]} {name}" for name in ("paused", "failed", "waiting") if matches[name])
            whole = f"{blocks['whole']} of {blocks['planned']} seed blocks are whole."
            self._print(f"{matches['finished']} of {matches['planned']} matches finished{others}. {whole}{spent}")
            examples = {match["reason"]: match["match"] for match in reversed(facts["unfinished"])}
            for reason, count in Counter(match["reason"] for match in facts["unfinished"]).most_common(_REASONS_SHOWN):
                if reason not in facts["reason"]:
                    self._print(f"  {examples[reason]}{f' and {count - 1} more' * (count > 1)}: {reason}")
            self._print("Run the same command to go on.")
        if matches["finished"]:
            self._print(f"Read the result with: longgame report {path}")

    def _print_plan(self, forecast: Forecast) -> None:
        done = f", of which {forecast.finished:,} are finished" * bool(forecast.finished)
        matches = counted(forecast.matches, "match", "matches")
        self._print(f"{forecast.name}: {matches} in {counted(forecast.blocks, 'seed block')}{done}", "bold")
        self._row("Games", ", ".join(forecast.games))
        self._row("Players", ", ".join(forecast.players))
        if len(forecast.arms) > 1:
            self._row("Arms", ", ".join(forecast.arms))
        self._row("Primary", f"{_claim(forecast.primary)} (hash {forecast.primary.digest[:12]})")
        if forecast.estimate or forecast.spent:
            spent = f", with {dollars(forecast.spent)} spent already" * bool(forecast.spent)
            self._row("Cost", f"about {dollars(forecast.estimate)} of a budget of {dollars(forecast.budget)}{spent}")
        else:
            self._row("Cost", "nothing")

    def _print_notes(self, forecast: Forecast) -> None:
        if forecast.changes:
            self.say(f"The plan changes, and its record keeps that. {' '.join(forecast.changes)}")
        for note in forecast.notes:
            self.say(note)

    def _panel(self, progress: Progress, status: str, clock: str) -> RenderableType:
        shown = sorted(progress.playing, key=lambda match: not match.stalled)[:_MATCHES_SHOWN]
        lines = [Text(_match_line(m), "red" if m.stalled else "", no_wrap=True, overflow="ellipsis") for m in shown]
        footer = f"{status}\n{counted(progress.workers, 'worker')}, {clock}"
        return progress_panel(self._console, lines, progress.played, footer)

    def _row(self, label: str, text: str) -> None:
        self._print(f"  {label:8} {text}")

    def _print(self, text: str, style: str = "") -> None:
        # A closed terminal or pipe must not stop a study that is being paid for.
        with suppress(OSError):
            self._console.print(Text(printable(text), style), soft_wrap=True)


def _claim(primary: Primary) -> str:
    if not primary.treatment:
        return primary.measure
    differs = (
        "differs between {} and {}" if primary.expect == "different" else f"is {primary.expect} in {{}} than in {{}}"
    )
    margin = f" by more than {primary.margin:g}" * bool(primary.margin)
    return f"{primary.measure} {differs.format(primary.treatment, primary.control)}{margin}, at alpha {primary.alpha:g}"


def _time(least: float, usual: float) -> str:
    if usual <= least:
        return f"about {_duration(usual)}"
    return (
        f"about {_duration(usual)} at a hosted model's pace, and at least {_duration(least)} if players answer at once"
    )


def _detects(detectable: Detectable | None, primary: Primary) -> str:
    if detectable is None:
        return "no effect: there is one player and one arm, and so nothing to compare"
    if detectable.effect is None:
        from longgame.study.statistics.paired import fewest_blocks

        return f"NO effect, however large: the test needs at least {fewest_blocks(primary.alpha)} seed blocks"
    unit = " standard deviations of one match" * (detectable.basis == "deviations")
    effect = f"a difference in {primary.measure} of {detectable.effect:.3g}{unit} between {series(detectable.between)}"
    return f"{effect}, four times in five. {_BASES[detectable.basis].format(spread=detectable.spread)}"


def _status(progress: Progress) -> str:
    counts = {
        "playing": len(progress.playing),
        "stalled": sum(match.stalled for match in progress.playing),
        **{f"held by {why}": n for why, n in Counter(match.held for match in progress.playing).items() if why},
        "paused": progress.statuses["paused"],
        "failed": progress.statuses["failed"],
    }
    parts = [f"{progress.statuses['finished']} of {progress.matches} finished"]
    parts += [f"{count} {state}" for state, count in counts.items() if count]
    spent = f"; {dollars(progress.spent)} of {dollars(progress.budget)} spent" * bool(progress.spent)
    return f"{', '.join(parts)}; {progress.played:.0%} played{spent}"


def _match_line(match: Playing) -> str:
    state = f", held by {match.held}" if match.held else f", quiet for {_duration(match.quiet)}" * (match.quiet > 30)
    return f"{match.match}: turn {match.turn}, {match.progress:.0%}{state}"


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"
