"""Civ behind the game protocol."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import msgspec

from longgame.core.errors import BadInput, Illegal
from longgame.core.events import NOBODY
from longgame.core.game import Brief, Data, Game, Reply, Standing, Workload, as_stored, rank
from longgame.core.tools import Tool
from longgame.games.civ import chronicle, frames, maps
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.autosaves import Autosaves
from longgame.games.civ.bots.legal import sample_commands
from longgame.games.civ.bots.turn import steward
from longgame.games.civ.engine import victory
from longgame.games.civ.engine.disguise import disguised
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.engine.setup import Setup
from longgame.games.civ.engine.turns import start_game
from longgame.games.civ.engine.world import World
from longgame.games.civ.instructions import rules_for
from longgame.games.civ.rules import RULES
from longgame.games.civ.settings import CIVILIZATIONS, CivSettings
from longgame.games.civ.tools import briefs
from longgame.games.civ.tools.alerts import alerts
from longgame.games.civ.tools.desk import CORE, SAVING, TOOLS, Desk, EndTurn
from longgame.games.civ.tools.diary import Diary, Letter, Page
from longgame.games.civ.tools.guard import Guard
from longgame.games.civ.tools.sampling import sample_calls
from longgame.games.civ.tools.words import lines, listed, name_of

_SCOREBOARD_EVERY = 10
_CHAPTERS_A_LOAD = 10_000


class Civ(Game[CivSettings, Realm]):
    """A turn is a round in which each civilization decides once, in the order of the roles."""

    def __init__(self, settings: CivSettings, seed: int, snapshot: Data | None = None) -> None:
        super().__init__(settings, seed)
        self.plan = plan = settings.plan()
        self.roles = tuple(plan.civs)
        civs = tuple(CIVILIZATIONS[role] for role in self.roles)
        setup = Setup(civs, plan.turns, plan.difficulty_id, tuple(plan.victories), plan.barbarians, plan.city_states)
        if snapshot is None:
            self._sit_down(start_game(setup, maps.generate(plan.map, plan.size, len(civs), seed), seed))
            self._diaries, self.guard, self._saves = {role: Diary() for role in self.roles}, Guard(), Autosaves()
            self._canvas = frames.Canvas(self.world.tiles)
            self._chronicle()
            self._autosave()
            self._begin_decision()
            return
        self._restore(setup, snapshot)
        if self.turn > plan.turns:
            raise BadInput(f"The game is in turn {self.turn}, so turns cannot be {plan.turns}.")
        self.guard = msgspec.convert(snapshot["guard"], Guard)
        self._saves = msgspec.convert(snapshot["saves"], Autosaves, str_keys=True)
        self._canvas = frames.Canvas(self.world.tiles, snapshot["canvas"])
        # Yields and city sites are kept between turns, so a seat's first query should not have to work them out.
        for realm in self._realms.values():
            realm.standing()
            realm.city_sites()

    def _sit_down(self, world: World) -> None:
        self.world = world
        self._realms = {role: EngineRealm(world, player) for player, role in enumerate(self.roles)}
        others = {player: empire.civ.removeprefix("CITY_STATE_").lower() for player, empire in world.empires.items()}
        self._names = others | dict(enumerate(self.roles))

    def _restore(self, setup: Setup, saved: Data) -> None:
        self._sit_down(World.restore(setup, self.seed, saved["world"]))
        self._diaries = msgspec.convert(saved["diaries"], dict[str, Diary])

    def _state(self) -> Data:
        """What a save holds."""
        return {"world": self.world.snapshot(), "diaries": msgspec.to_builtins(self._diaries)}

    # Where the game stands

    @property
    def turn(self) -> int:
        return self.world.state.turn

    @property
    def progress(self) -> float:
        return 1.0 if self.ending else (self.turn - 1) / self.plan.turns

    @property
    def chapter(self) -> int:
        """After a load every conversation starts afresh, from the diary as it was then."""
        return self.turn // briefs.turns_a_chapter(self.settings.sensorium) + self._saves.loads * _CHAPTERS_A_LOAD

    def pending(self) -> tuple[str, ...]:
        return () if self.ending else (self.roles[self.world.state.active],)

    @property
    def ending(self) -> str | None:
        return self.world.state.ending

    def is_out(self, role: str) -> bool:
        return not self.world.civs[self.roles.index(role)].playing

    def standings(self) -> list[Standing]:
        merits = victory.merits(self.world)
        standings = []
        for role, place in rank({role: merits[player] for player, role in enumerate(self.roles)}).items():
            civ = self._realms[role].standing()
            details = {"cities": civ.cities, "techs": civ.techs, "military": civ.military}
            standings.append(Standing(role, place, civ.score, details))
        return standings

    # What a seat sees

    def tools(self) -> Sequence[type[Tool]]:
        return TOOLS

    def listed_tools(self) -> Sequence[type[Tool]]:
        return CORE + SAVING * self.settings.loading if self._is_stewarded else TOOLS

    @property
    def _is_stewarded(self) -> bool:
        return self.settings.tools == "core"

    def rules(self, role: str) -> str:
        return rules_for(role, self.settings)

    def brief(self, role: str, full: bool) -> Brief:
        return briefs.brief(self._realms[role], self._diaries[role], self.settings.sensorium, full, self._is_stewarded)

    def view(self, role: str) -> Realm:
        return self._realms[role]

    def table(self) -> str:
        """Only what is announced to all, and so without names: even a score is known only to those who have met."""
        plan, civs, wonders = self.plan, self.world.civs, self.world.state.wonders
        playing = sum(empire.playing for empire in civs)
        projects = Counter(project for empire in civs for project in empire.projects if RULES.is_space_project(project))
        return lines(
            f"Turn {self.turn} of {plan.turns}: {playing} of {len(civs)} civilizations in play"
            f" on a {plan.size} {plan.map} map",
            wonders and f"Wonders built: {len(wonders)}, last the {name_of(wonders[-1])}",
            listed("Space projects done", (f"{name_of(project)} x{times}" for project, times in projects.items())),
        )

    # What a seat does

    def call(self, role: str, call: Tool) -> Reply:
        if role not in self.pending():
            raise Illegal(
                "Error: GAME OVER. Nothing more can be done." if self.ending else "Error: It is not your turn."
            )
        turn, diary = self.turn, self._diaries[role]
        written = diary.notes_of(turn) if call.closing else {}
        saves, loads = self._saves.names() if self.settings.loading else None, self._saves.loads
        helper = steward if self._is_stewarded else None
        reply = Desk(self._realms[role], diary, self.guard, saves, self._load, helper).call(call)
        if self._saves.loads != loads:
            self.emit(chronicle.Loaded((role,), turn, role, self.turn))
        if call.closing and (notes := diary.notes_of(turn)) != written:
            self.emit(chronicle.Reflected((role,), turn, role, notes))
        self._chronicle()
        if self.ending:
            return self._finish(role, reply)
        if reply.closes:
            if self.turn != turn:
                self._canvas.redraw(self.world.tiles)
            if self.turn > turn:
                self._begin_round()
            self._begin_decision()
        return reply

    def _chronicle(self) -> None:
        if log := self.world.take_log():
            for deed in chronicle.deeds(log, self._names, self.world.grid):
                self.emit(deed)

    def _load(self, name: str) -> None:
        self._restore(self.world.setup, self._saves.take(name))

    def _autosave(self) -> None:
        if self.settings.loading:
            self._saves.keep(self.turn, as_stored(self._state()))

    def _begin_round(self) -> None:
        self._autosave()
        if self.turn % _SCOREBOARD_EVERY == 0:
            self.emit(chronicle.scoreboard(self.turn, self.standings()))

    def _begin_decision(self) -> None:
        [role] = self.pending()
        realm, self.guard = self._realms[role], Guard()
        self._diaries[role].take_post(realm)
        if parts := briefs.pushed(self.turn, self.settings.sensorium):
            self.emit(chronicle.Shown(NOBODY, self.turn, role, parts, tuple(alert.name for alert in alerts(realm))))

    def _finish(self, role: str, reply: Reply) -> Reply:
        """A seat that wins by its own deed is told in the reply. Any other ending turns on what it cannot see."""
        state = self.world.state
        self._canvas.redraw(self.world.tiles)
        winner = None if state.winner is None else self.roles[state.winner]
        text = reply.text
        for audience in ((winner,) if winner else (), tuple(other for other in self.roles if other != winner)):
            verdict = chronicle.GameOver(audience, self.turn, str(state.ending), winner)
            if audience:
                self.emit(verdict)
            if audience == (role,) == (winner,) and state.ending != "score":
                text += f"\n{verdict.text()}"
        return Reply(text, closes=True, illegal=reply.illegal)

    def options(self, role: str) -> Iterator[Tool]:
        realm = self._realms[role]
        return (call for call in sample_calls(realm, sample_commands(realm)) if self.guard.allows(call))

    def passive(self, role: str) -> Tool:
        return EndTurn.unwritten(force=True)

    # What the harness keeps

    def frame(self) -> Data:
        return frames.frame(self.world, self._canvas, self.roles)

    def snapshot(self) -> Data:
        return self._state() | {
            "saves": msgspec.to_builtins(self._saves, str_keys=True),
            "canvas": self._canvas.save(self.world.tiles),
            "guard": msgspec.to_builtins(self.guard),
        }

    def digest(self) -> str:
        """The guard counts a seat's queries too, but to look is not to change the game."""
        guard, self.guard = self.guard, Guard()
        try:
            return super().digest()
        finally:
            self.guard = guard

    def disguised(self, role: str, random: Random) -> Data:
        secret = str(random.random())
        invented = Diary([Page(0, secret, {"planning": secret})], [Letter(0, 0, False, secret)])
        diaries = {other: diary if other == role else invented for other, diary in self._diaries.items()}
        world = disguised(self.world, self.roles.index(role), random)
        return self.snapshot() | {"world": world, "diaries": msgspec.to_builtins(diaries)}

    def workload(self) -> Workload:
        replies_a_turn = 4
        turns_a_chapter = briefs.turns_a_chapter(self.settings.sensorium)
        size = 3_500 if self.settings.sensorium == "push" else 1_800
        return Workload(replies_a_turn * self.plan.turns, replies_a_turn * turns_a_chapter, size, reply_size=500)
