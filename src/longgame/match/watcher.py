"""How a running match reports to whoever started it."""

from collections.abc import Mapping

from longgame.core.game import AnyGame
from longgame.core.stderr import tell
from longgame.match.summary import Match
from longgame.players.seat import Player, Seat
from longgame.record.base import Entry


class Watcher:
    """Prints only what needs a person's attention. Subclass it to follow a match, from the match's own thread."""

    def begin(self, match: Match, game: AnyGame, estimates: Mapping[str, float]) -> None:
        """The record exists and nothing has been spent yet. `estimates` has the expected charge of each model seat."""

    def see(self, entry: Entry) -> None:
        """An entry was recorded. It may be a secret."""

    def notice(self, text: str) -> None:
        """Something for the person who runs the match, such as a wait for a provider."""
        tell(text)

    def invite(self, role: str, address: str) -> None:
        """A seat is hosted at this address, which has the seat's token in it."""
        self.notice(f"Seat {role} is at {address}")

    def seat_person(self, seat: Seat, match: Match) -> Player:
        """The player of a `human` seat."""
        from longgame.players.terminal import TerminalPlayer

        return TerminalPlayer(seat)
