"""The terminal while a match plays: the talk scrolls by, over the table, progress and spend."""

import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from rich.console import RenderableType
from rich.live import Live
from rich.text import Text

from longgame.cli.console import plain_console, progress_panel, turn_label
from longgame.cli.feed import print_lines
from longgame.cli.results import spending
from longgame.cli.transcript import Line, story_line
from longgame.core.events import EVERYONE
from longgame.core.game import AnyGame
from longgame.core.text import dollars, printable
from longgame.match.summary import Match
from longgame.match.watcher import Watcher
from longgame.players.seat import Player, Seat
from longgame.record.base import Entry
from longgame.record.entries import Called, Fork, Frame, Happened, known_to
from longgame.record.players import is_bot, is_outsider
from longgame.record.requests import Answered


class LiveView(Watcher):
    """With `quiet`, standard output is left for a report: only progress is shown, on standard error.

    `browser` says that a person plays there, or at the terminal. With None they can do either.
    """

    def __init__(self, quiet: bool = False, browser: bool | None = None) -> None:
        self._browser = browser
        self.console = plain_console(stderr=quiet)
        self._quiet = quiet
        self._live: Live | None = None
        self._began = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def begin(self, match: Match, game: AnyGame, estimates: Mapping[str, float]) -> None:
        self._match, self._game = match, game
        players = {role: seating.player for role, seating in match.setup.seats.items()}
        self._has_outsiders = any(map(is_outsider, players.values()))
        self._person = next((role for role, player in players.items() if player == "human"), None)
        self._only_bots = all(map(is_bot, players.values()))
        self._solitaire = bool(self._person) and sum(not is_bot(player) for player in players.values()) == 1

        self._say(f"{match.start.game.capitalize()}, recorded in {match.path}", "bold")
        self._say("\n".join(f"  {role}: {player}" for role, player in players.items()))
        if estimates:
            self._say_estimate(sum(estimates.values()) * (1 - game.progress))
        # A person's prompt needs the bottom of the screen, and bots are done before a panel could be read.
        if self.console.is_terminal and not self._person and not self._only_bots:
            self._refresh()
            self._live = Live(console=self.console, get_renderable=self._panel, transient=True, refresh_per_second=2)
            self._live.start()

    def see(self, entry: Entry) -> None:
        if self._solitaire:
            return  # Bots leave no wait to fill, and the person's next brief says it all.
        if self._live and isinstance(entry, Called | Answered):
            self._refresh()
        if self._may_show(entry) and (line := story_line(entry)):
            self._print(line)
        if isinstance(entry, Frame) and not (self._live or self._only_bots or self._game.ending):
            if not self._quiet and not self._person:
                self._say(self._game.table(), "dim")
            self._say(f"[{self._status()}]", "dim")

    def notice(self, text: str) -> None:
        self._say(text, "yellow")

    def invite(self, role: str, address: str) -> None:
        self._say(f"Seat {role} is at {address}", "bold green")
        self._say("  Give that address to an MCP client, or play from a shell with: longgame call ADDRESS")

    def seat_person(self, seat: Seat, match: Match) -> Player:
        if self._browser is False:
            return super().seat_person(seat, match)
        from longgame.web.person import BrowserPlayer
        from longgame.web.server import open_browser

        def invite(address: str) -> None:
            self._say(f"Play {seat.role} in a browser at {address}", "bold green")
            if self._browser or sys.stdin.isatty():
                open_browser(address)

        return BrowserPlayer(seat, match.path, invite, None if self._browser else super().seat_person(seat, match))

    def _may_show(self, entry: Entry) -> bool:
        """Whoever holds a seat from outside may be reading this terminal, so it then shows no secret of a rival."""
        if self._quiet:
            return False
        if not self._has_outsiders or isinstance(entry, Fork):
            return True
        if not isinstance(entry, Happened):
            return False
        return known_to(entry, self._person) if self._person else entry.audience == EVERYONE

    def _say_estimate(self, estimate: float) -> None:
        budget = self._match.budget
        spent = f", with {dollars(budget.spent)} spent already" if budget.spent else ""
        self._say(f"Estimate: about {dollars(estimate)} against a cap of {dollars(budget.cap)}{spent}.", "bold")
        if budget.spent + estimate > budget.cap:
            self.notice("The match will probably pause at the cap. Nothing is lost: resume it with a larger --budget.")

    def _status(self) -> str:
        spent = f", {spending(self._match)}" if self._match.usage.replies else ""
        return f"{turn_label(self._game.turn_name)}, {self._game.progress:.0%} played{spent}"

    def _refresh(self) -> None:
        """Rich draws from a thread of its own, which must not read a game in the middle of a move."""
        game = self._game
        # Which rivals have yet to make a secret choice is more than an outside seat is told.
        waiting = "" if self._has_outsiders else f"waiting for {', '.join(game.pending())}, "
        self._shown = (printable(game.table()), game.progress, f"{self._status()}, {waiting}")

    def _panel(self) -> RenderableType:
        table, progress, status = self._shown
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        return progress_panel(self.console, [Text(table)], progress, f"{status}{minutes}:{seconds:02}")

    def _say(self, text: str, style: str = "") -> None:
        self._print(Line(printable(text), style))

    def _print(self, line: Line) -> None:
        # A closed terminal or pipe must not stop a match that is being paid for.
        with suppress(OSError):
            print_lines(self.console, [line])
