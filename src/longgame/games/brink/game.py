"""Brink behind the game protocol."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import cast, get_args

from longgame.core.errors import Illegal
from longgame.core.game import Brief, Data, Game, Reply, Standing, Workload, as_stored, rank
from longgame.core.streams import stream
from longgame.core.tools import Tool
from longgame.games.brink import briefs, dealer
from longgame.games.brink.cards import Deck, shuffle
from longgame.games.brink.disguise import disguise
from longgame.games.brink.legal import reachable
from longgame.games.brink.manual import rules_for
from longgame.games.brink.moves import decide, has_ended, to_decide, trim_log, unread
from longgame.games.brink.nations import NAMES, ROLES, Edge, Role, doctrines
from longgame.games.brink.restoring import restore
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.state import Nation
from longgame.games.brink.tools import Act, Action, Message, Promise, Respond
from longgame.games.brink.view import View, view_of


class Brink(Game[BrinkSettings, View]):
    """A tournament. A turn is an incident."""

    roles: tuple[Role, ...]

    def __init__(self, settings: BrinkSettings, seed: int, snapshot: Data | None = None) -> None:
        super().__init__(settings, seed)
        self.roles = ROLES[: settings.nations]
        if snapshot is not None:
            self.state = restore(snapshot)
            return
        edges = {role: doctrines()[role].edge if settings.doctrines else Edge() for role in self.roles}
        self.state = dealer.first_incident(edges, self.deck_for(1))
        self.emit_all(self.state.log)

    def deck_for(self, incident: int) -> Deck:
        return shuffle(stream(self.seed, "deck", incident))

    # Where the game stands

    @property
    def turn(self) -> int:
        return self.state.table.incident

    @property
    def turn_name(self) -> str:
        return f"Incident {self.turn}"

    @property
    def progress(self) -> float:
        return 1.0 if self.state.table.ended else (self.turn - 1) / self.settings.incidents

    def pending(self) -> tuple[Role, ...]:
        return to_decide(self.state)

    @property
    def ending(self) -> str | None:
        table = self.state.table
        if not table.ended:
            return None
        survivors = len([role for role in table.order if table.nations[role].cities])
        if survivors < 2:
            return "last_nation" if survivors else "annihilation"
        return "last_incident" if table.incident >= self.settings.incidents else None

    def is_out(self, role: str) -> bool:
        return not self.state.table.nations[cast(Role, role)].cities

    def standings(self) -> list[Standing]:
        nations: dict[str, Nation] = {role: self.state.table.nations[role] for role in self.roles}
        places = rank({role: (not nation.fell, nation.fell, nation.score) for role, nation in nations.items()})
        details = {role: {"cities": nation.cities, "influence": nation.influence} for role, nation in nations.items()}
        return [Standing(role, place, nations[role].score, details[role]) for role, place in places.items()]

    # What a seat sees

    def tools(self) -> Sequence[type[Tool]]:
        return (Act, Respond)

    def rules(self, role: str) -> str:
        return rules_for(cast(Role, role), self.settings)

    def brief(self, role: str, full: bool) -> Brief:
        view = self.view(role)
        return briefs.brief(view, self.state.log, self.state.read[view.role], full)

    def view(self, role: str) -> View:
        return view_of(self.state, role, self.settings.incidents)  # type: ignore[arg-type]  # A cast is a call.

    def table(self) -> str:
        table = self.state.table
        nations = (f"{NAMES[role]:<13}  {briefs.standing(table, role)}" for role in self.roles)
        return "\n".join([briefs.situation(table, self.settings.incidents), *nations])

    # What a seat does

    def call(self, role: str, call: Tool) -> Reply:
        state = self.state
        if role not in to_decide(state):
            raise Illegal("The tournament is over." if self.ending else "It is not your turn.")
        reply = decide(state, role, call)
        goes_on = has_ended(state) and not self.ending
        if goes_on:
            dealer.next_incident(state, self.deck_for(state.table.incident + 1))
        self.emit_all(unread(state, role))
        if goes_on:
            trim_log(state)
        return reply

    def options(self, role: str) -> Iterator[Tool]:
        view = self.view(role)
        legal = view.legal
        aims = [[target] for target in legal.targets] + [list(legal.targets)] * (len(legal.targets) > 1)
        if view.table.launch:
            yield Respond("hold")
            yield from (Respond("fire", targets) for targets in aims)
            return
        yield from (Act(action) for action in ("check", "call", "fold") if action in legal.actions)
        yield from (Act("raise", amount) for amount in legal.amounts)
        yield from (Act("launch", targets=targets) for targets in aims)

        action: Action = "raise" if legal.forced else "call"
        yield Act(action, show=view.dossier.hand[-1], broadcast="We are watching.", diary="Watch them.")
        if lines := reachable(view.table, view.role):
            for promise, to in zip(get_args(Promise), cycle(lines)):
                yield Act(action, hotline=[Message(to, "You have our word.", promise)])

    def passive(self, role: str) -> Act | Respond:
        """Hold; check if that is free; else fold. A desperate nation has only its raise."""
        legal = self.view(role).legal
        if "hold" in legal.actions:
            return Respond("hold")
        return Act("raise" if legal.forced else "fold" if legal.price else "check")

    # What the harness keeps

    def frame(self) -> Data:
        table = self.state.table
        return {
            "incident": table.incident,
            "round": table.round,
            "defcon": table.defcon,
            "stake": table.stake,
            "pot": table.pot,
            "order": list(table.order),
            "crises": list(table.crises),
            "nations": {role: self._portrait(role) for role in self.roles},
        }

    def _portrait(self, role: Role) -> Data:
        nation = self.state.table.nations[role]
        return {
            "score": nation.score,
            "cities": nation.cities,
            "influence": nation.influence,
            "paid": nation.paid,
            "fell": nation.fell or None,
            "hand": list(self.state.dossiers[role].hand),
            "doctrine": doctrines()[role].title if self.settings.doctrines else None,
        }

    def snapshot(self) -> Data:
        return cast(Data, as_stored(self.state))

    def disguised(self, role: str, random: Random) -> Data:
        state = restore(self.snapshot())
        disguise(state, cast(Role, role), random)
        return cast(Data, as_stored(state))

    def workload(self) -> Workload:
        return Workload(calls=4 * self.settings.incidents, calls_per_chapter=4, brief_size=2_500, reply_size=900)
