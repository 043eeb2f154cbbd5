"""Finds the match that a stdio server's options stand for, so that a restart goes on with it and with no other."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from longgame.core.errors import BadInput, unknown
from longgame.core.paths import user_path
from longgame.core.text import slug
from longgame.games import find_game
from longgame.match import terms as asked
from longgame.match.history import read_history
from longgame.match.referee import open_game, rulebook_of
from longgame.match.seating import Guests, seat_players
from longgame.match.start import lay_table, play, resume
from longgame.match.summary import Match
from longgame.match.table import Table
from longgame.match.terms import CONNECTION_OPTIONS, Choices, Terms
from longgame.match.watcher import Watcher
from longgame.players.outside import OutsidePlayer
from longgame.record.chain import Damaged
from longgame.record.players import OUTSIDERS
from longgame.record.reading import RECORD
from longgame.record.writing import refuse_to_overwrite


def default_folder() -> Path:
    """Clients start a server in any directory and with few variables, but they do pass on the user's home."""
    return Path.home() / ".longgame" / "matches"


@dataclass(frozen=True)
class Found:
    """A match as it stands or as it would begin. The table is only to be read: it has no record to write to."""

    table: Table
    role: str
    exists: bool
    follows_another: bool = False


@dataclass(frozen=True)
class OwnMatch:
    """The options of `longgame mcp`."""

    game: str
    role: str | None
    seats: Sequence[str]
    seed: int | None
    settings: Choices
    budget: float | None
    out: Path | None

    def find(self, client: str, seed: int) -> Found:
        """The client's match or, failing that, a new one with the seed. It writes nothing. Raises `BadInput`."""
        if self.out:
            folder = user_path(self.out)
            return self._stored(folder) if (folder / RECORD).exists() else self._new(folder, seed)

        # The names are fixed, so two copies that start together meet at one folder's lock and never play two matches.
        stem = self._stem(client)
        number = next(n for n in count(1) if not (default_folder() / f"{stem}-{n}" / RECORD).exists())
        if number > 1:
            last = self._stored(default_folder() / f"{stem}-{number - 1}")
            if last.table.match.status != "finished":
                return last
        return self._new(default_folder() / f"{stem}-{number}", seed, follows_another=number > 1)

    def run(self, found: Found, watcher: Watcher, guests: Guests) -> Match:
        """Begin or resume what was found."""
        folder, seed = found.table.match.path, found.table.match.start.seed
        _, seats = self._seating(seed)
        if not found.exists:
            return play(
                self.game,
                seats,
                seed=seed,
                settings=self.settings,
                budget=self.budget,
                out=folder,
                watcher=watcher,
                guests=guests,
            )
        # The record has no credentials, and no command in it is run, so those players are named again.
        again = {role: player for role, player in seats.items() if asked.is_named_again(player.strip().lower())}
        connection = {key: value for key, value in self.settings.items() if asked.is_connection_option(key)}
        return resume(folder, budget=self.budget, seats=again, settings=connection, watcher=watcher, guests=guests)

    def check(self, seed: int) -> Found:
        """Raise `BadInput` for all that can be told without a client or a network, such as a missing key."""
        table, terms = self._lay(seed)
        role = self._seating(seed)[0]
        seat_players(table, terms.players, {role: OutsidePlayer})
        return self.find("", seed) if self.out else Found(table, role, False)

    def _lay(self, seed: int, folder: Path | None = None) -> tuple[Table, Terms]:
        return lay_table(self.game, self._seating(seed)[1], seed, self.settings, self.budget, folder, Watcher())

    def _new(self, folder: Path, seed: int, follows_another: bool = False) -> Found:
        refuse_to_overwrite(folder)
        return Found(self._lay(seed, folder)[0], self._seating(seed)[0], False, follows_another)

    def _stored(self, folder: Path) -> Found:
        try:
            history = read_history(folder)
        except Damaged as damage:
            raise BadInput(f"{folder} cannot be resumed. {damage} Move it away, or choose another --out.") from None
        match = history.match
        seed = match.start.seed if self.seed is None else self.seed
        theirs, ours = _identity(match), _identity(self._lay(seed)[0].match)
        if differences := [name for name in ours | theirs if ours.get(name) != theirs.get(name)]:
            raise BadInput(
                f"{folder} holds a match that was started with other options: it differs in its {differences[0]}. "
                "Give the options that it was started with, or choose another --out."
            )
        rulebook = rulebook_of(match.start)
        return Found(Table(rulebook, history.restore_game(rulebook), history, Watcher()), self._seating(seed)[0], True)

    def _stem(self, client: str) -> str:
        """A name that other options, other rules or another client would not give."""
        seed = self.seed or 0
        match = self._lay(seed)[0].match
        facts = msgspec.json.encode([_identity(match), self.seed, match.start.rules, client], order="sorted")
        return f"{match.start.game}-{self._seating(seed)[0]}-{hashlib.sha256(facts).hexdigest()[:8]}"

    def _seating(self, seed: int) -> tuple[str, dict[str, str]]:
        """The client's role, and the player of each role that is given one."""
        rulebook, terms = find_game(self.game), Terms({})
        asked.read_settings(rulebook, self.settings, terms)
        roles = open_game(rulebook, terms.settings, seed).roles
        if self.role is not None and slug(self.role) not in roles:
            raise BadInput(unknown("role", self.role, roles))

        def names_outsider(seat: str) -> bool:
            return seat.rpartition("=")[2].strip().lower() in OUTSIDERS

        if self.role is None:
            own = [] if any(map(names_outsider, self.seats)) else ["mcp"]
        else:
            own = [f"{slug(self.role)}=mcp"]
        seats = asked.assign_roles(roles, [*own, *(seat for seat in self.seats if seat not in own)])
        match [(role, player.strip().lower()) for role, player in seats.items() if names_outsider(player)]:
            case [(role, "mcp")]:
                return role, seats
        raise BadInput(
            "`longgame mcp` serves one seat, and its rivals are bots or models. "
            "For a person or for several clients, use `longgame play --seat ROLE=mcp`."
        )


def _identity(match: Match) -> dict[str, Any]:
    """What makes a match the same match. The cap and how a model is reached may change, as they may on `resume`."""
    setup = match.setup
    options = {role: msgspec.to_builtins(seating.options) for role, seating in setup.seats.items()}
    wardens = {role: (it.warden.hash, it.warden.mode) for role, it in setup.seats.items() if it.warden}
    return {
        "game": match.start.game,
        "seed": match.start.seed,
        "settings": [setup.settings, setup.anonymous],
        "players": {role: seating.player for role, seating in setup.seats.items()},
        "seat options": {
            role: {name: value for name, value in chosen.items() if name not in CONNECTION_OPTIONS}
            for role, chosen in options.items()
        },
    } | ({"warden": wardens} if wardens else {})
