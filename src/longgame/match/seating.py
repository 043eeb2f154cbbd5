"""Makes the player of each seat. What a kind of player needs is imported only when one sits down."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from longgame.core.errors import BadInput, unknown
from longgame.core.text import shell_word
from longgame.match.table import Table
from longgame.models.address import Address
from longgame.models.gate import Gate
from longgame.players.bot import BotPlayer
from longgame.players.seat import Player, Seat
from longgame.record.commentary import COMMENTATOR
from longgame.record.players import is_bot, is_command

if TYPE_CHECKING:
    from longgame.match.press.commentator import Commentator

Guests = Mapping[str, Callable[[Seat], Player]]
"""Players that the caller brings, by role, in place of the usual one for that seat."""


def seat_players(table: Table, typed: Mapping[str, str], guests: Guests, gate: Gate | None = None) -> dict[str, Player]:
    """`typed` has the players that were named just now, with any credentials that the record leaves out."""
    seats = table.match.setup.seats
    if sum(seating.player == "human" for seating in seats.values()) > 1:
        raise BadInput("Only one seat can be `human`, since two people at one terminal would see each other's secrets.")

    for role in guests.keys() - seats.keys():
        raise BadInput(unknown("role", role, seats))
    players = {role: make(table.seats[role]) for role, make in guests.items()}
    if hosted := [table.seats[role] for role in seats if seats[role].player == "mcp" and role not in guests]:
        from longgame.match.hosting.http import host_seats

        players |= host_seats(hosted, table.watcher.invite)
    for role, seating in seats.items():
        if seating.redacted and role not in typed:
            table.watcher.notice(
                f"The record does not keep the credentials or query in the address of {role}. "
                f"If it needs them, give the address again with --seat {role}=PLAYER."
            )
        if is_command(seating.player) and role not in typed and role not in guests:
            # Records are passed around, and anyone can write one.
            again = shell_word(f"{role}={seating.player}")
            raise BadInput(f"A command is never run on a record's word. If you trust this one, add: --seat {again}")
        if role not in players:
            players[role] = _make_player(table, role, typed.get(role, seating.player), gate or Gate())
    return players


def seat_commentator(table: Table, typed: Mapping[str, str]) -> "Commentator | None":
    if not (seating := table.match.setup.commentator):
        return None
    from longgame.match.press.commentator import Commentator

    return Commentator(table, seating, typed.get(COMMENTATOR))


def _make_player(table: Table, role: str, player: str, gate: Gate) -> Player:
    seat, options = table.seats[role], table.match.setup.seats[role].options
    if is_bot(player):
        return BotPlayer(seat, table.rulebook.bots[player.partition(":")[2]])
    if player == "human":
        return table.watcher.seat_person(seat, table.match)
    if is_command(player):
        from longgame.match.hosting.takes import CommandPlayer

        return CommandPlayer(seat, player, options, table.match.path)
    from longgame.players.model.player import ModelPlayer

    return ModelPlayer(seat, Address.parse(player), options, table.match.budget, gate)
