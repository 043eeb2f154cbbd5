"""The players that a study's file names."""

import re

from longgame.core.errors import BadInput
from longgame.models.address import Address
from longgame.players.command import read_command
from longgame.record.entries import Seating
from longgame.record.players import is_command, is_model, is_outsider
from longgame.study.design.outline import Choice, Item
from longgame.study.design.source import Place, Source
from longgame.study.design.stage import Member
from longgame.study.plan import Entrant


class Company:
    """Gives each player one name. No name or entrant has credentials in it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.entrants: dict[str, Entrant] = {}
        self._stand_ins: dict[tuple[Place, str], Member] = {}

    def read(self, items: list[Item]) -> list[Member]:
        members = []
        for item in items:
            with self._source.at(*item.place):
                player = item.take("player") or item.take("model")
                if player is None and any(isinstance(choice.value, dict) for choice in item.choices):
                    raise BadInput('A name with a dot in it goes in quotation marks, as in [players."gpt-5.5"].')
                if player is None:
                    raise BadInput('It needs a line such as player = "PROVIDER:MODEL" or player = "bot".')
                members.append(self.enrol(player, item.name, item.choices))
        return members

    def enrol(self, player: Choice, name: str = "", choices: list[Choice] | None = None) -> Member:
        if not isinstance(player.value, str):
            raise BadInput('A player is text in quotation marks, such as "bot" or "PROVIDER:MODEL".')
        if re.match(r"[\w -]+=", player.value):
            raise BadInput('A player has no role of its own. Say where players sit with roles = ["ROLE"].')
        if ", " in player.value and not is_command(player.value):
            raise BadInput('Several players are a list, as in ["bot:random", "bot"].')
        entrant = Entrant(_recorded(player.value), {choice.key: choice.value for choice in choices or ()})
        details = ", ".join(f"{key}={value!s:.20}" for key, value in entrant.options.items())
        if not name:
            name = entrant.player
            if self.entrants.get(name, entrant) != entrant:
                name += f" ({details or 'plain'})"
        if self.entrants.setdefault(name, entrant) != entrant:
            raise BadInput(f"Two different players are named {name}. Give each a name, as in [players.NAME].")
        return Member(name, player.value, player.place, choices or ())

    def stand_in(self, role: str, seating: Seating | None, place: Place) -> Member:
        """Who takes a seat if the file names no field: a bot or, in a fork, whoever held it."""
        if seating and is_outsider(seating.player):
            self._source.note(place, f'{role} was played from outside. Name who plays on, as in field = ["bot"].')
            seating = None
        player = seating.player if seating else "bot"
        if (place, role) not in self._stand_ins:
            name = f"{player} (as {role})" if is_model(player) else player
            if self.entrants.setdefault(name, Entrant(player)) != Entrant(player):
                self._source.note(("players", name), f"Give this player another name: {name} takes the empty seats.")
            self._stand_ins[place, role] = Member(name, player, place, kept=seating)
        return self._stand_ins[place, role]


def _recorded(typed: str) -> str:
    if is_command(typed):
        return read_command(typed)
    plain = typed.strip().lower()
    # A lone word is refused by the game, which knows its bots.
    return str(Address.parse(typed)) if is_model(plain) and not plain.isalpha() else plain
