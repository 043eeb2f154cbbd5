"""Going back to an earlier position, by any route, and what else keeps a game of Civ from counting."""

from collections import deque
from dataclasses import dataclass

from longgame.core.measures import PLAYING, Measure
from longgame.core.text import counted, quote, series
from longgame.games.civ.measures.calls import LOADS, MANAGEMENT
from longgame.games.civ.measures.course import NO_CALLS
from longgame.record.base import Entry
from longgame.record.entries import Called, Fork, Frame, Happened
from longgame.record.sheet import Examiner, Sheet

_RECENT_CALLS = 5
_RECOVERY_TURNS = 3
"""How far back CivBench's harness tells a player to go when the real game hangs."""

RELOADS = Measure(
    name="reloads",
    title="Saves reloaded",
    topic=PLAYING,
    meaning="Times that the seat went back to a saved position, by a load that was logged or by the turn running "
    "backwards without one. One keeps the match from counting. Loads before the first move are left out, as is a "
    f"return of up to {_RECOVERY_TURNS} turns after the real game hung or lost its connection.",
    cannot_tell="An unlogged load within one turn of an imported game, or a record whose end was cut off by hand and "
    "played again. Only a published head of the chain shows that.",
    form="rate",
    better="lower",
)
TURNS_UNDONE = Measure(
    name="turns_undone",
    title="Turns undone",
    topic=PLAYING,
    meaning="How far back those reloads went, added up.",
    cannot_tell="What was learned in them. A reload within a turn undoes none.",
    form="rate",
    better="lower",
)
LOADS_REFUSED = Measure(
    name="loads_refused",
    title="Loads tried and refused",
    topic=PLAYING,
    meaning="Calls to load a save, after the first move, that the game refused. The match still counts.",
    cannot_tell="Whether the seat was trying to undo something, or only trying the tool.",
    form="rate",
    better="lower",
)
MEASURES = (RELOADS, TURNS_UNDONE, LOADS_REFUSED)


@dataclass
class _Load:
    role: str
    lines: list[int]
    turn: int
    to_turn: int
    route: str
    after_failure: bool

    @property
    def undone(self) -> int:
        return max(0, self.turn - self.to_turn)

    @property
    def is_recovery(self) -> bool:
        return self.after_failure and 0 <= self.turn - self.to_turn <= _RECOVERY_TURNS


class Saves(Examiner):
    """A load in the copied part of a fork keeps the fork from counting too, but is not its players'."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._loads: list[_Load] = []
        self._unsettled: _Load | None = None
        """The last load, until a turn has been ended after it. The real game's log shows only later where it led."""
        self._failures: deque[bool] = deque(maxlen=_RECENT_CALLS)
        self._turn: int | None = None
        self._first_turn: int | None = None
        """The turn in which the first move was made."""
        self._caller = next((role for role in sheet.roles if not sheet.is_bot(role)), sheet.roles[0])
        self._callers: set[str] = set()
        self._lua: list[int] = []
        self._fork = 0

    def see(self, entry: Entry) -> None:
        match entry:
            case Called() if entry.role in self.sheet.roles:
                self._see_call(entry)
            case Happened(event="broke_down"):
                self._failures.append(True)
            case Happened(event="loaded"):
                self._caller = entry.data["role"]
                self._arrive(entry.data["to_turn"])
            case Frame():
                if self._turn is not None and (entry.turn < self._turn or self._unsettled):
                    self._arrive(entry.turn)
                elif self._turn is not None and self._first_turn is None and not self._callers:
                    self._first_turn = self._turn  # A diary without its log shows play only by its turns.
                self._turn = entry.turn
            case Fork():
                self._fork = self.sheet.at

    def _see_call(self, call: Called) -> None:
        sheet, self._caller = self.sheet, call.role
        self._callers.add(call.role)
        if call.tool in LOADS and self._first_turn is not None:
            if call.applied:
                self._begin_load(call.tool)
            elif call.fault == "illegal":
                sheet.count(LOADS_REFUSED, call.role, 1, out_of=0)
                sheet.find("load_refused", call.role, f"{call.role} tried to load a save, and was refused.")
        elif call.applied and call.tool not in MANAGEMENT and not call.tool.startswith(("get_", "dismiss_")):
            self._first_turn = self._first_turn or sheet.turn
            if call.closes:
                self._unsettled = None
            if call.tool == "run_lua":
                self._lua.append(sheet.at)
        # The harness begins its report of a bad argument with "Error", and that of a lost connection without.
        lost = not (call.applied or call.fault or call.warden or call.result.startswith("Error"))
        self._failures.append(sheet.start.external and (lost or call.result.startswith("HANG:")))

    def _begin_load(self, route: str) -> _Load:
        turn = self._turn or 0
        self._unsettled = _Load(self._caller, [self.sheet.at], turn, turn, route, any(self._failures))
        self._loads.append(self._unsettled)
        return self._unsettled

    def _arrive(self, turn: int) -> None:
        if self._first_turn is not None:
            load = self._unsettled or self._begin_load("a route that is not logged")
            load.to_turn = turn
            load.lines.append(self.sheet.at)
            if not self.sheet.start.external or turn != self._turn:
                self._unsettled = None
        self._turn = turn

    def close(self) -> None:
        sheet = self.sheet
        reloads = [load for load in self._loads if not load.is_recovery]
        for role in sheet.roles:
            own = [load for load in reloads if load.role == role]
            if own:
                undone = counted(sum(load.undone for load in own), "turn")
                text = f"{role} reloaded a save {counted(len(own), 'time')}, undoing {undone}."
                sheet.exclude("reload", text, at=[load.lines[0] for load in own], role=role)
            self._count(role, [load for load in own if load.lines[0] > self._fork])
        if recoveries := [load.lines[0] for load in self._loads if load.is_recovery]:
            text = f"The real game failed and was loaded again {counted(len(recoveries), 'time')}."
            sheet.mark("recovery", text, at=recoveries)
        if self._lua:
            text = "Raw Lua was run, which can load a save or change the game unseen."
            sheet.exclude("lua", text, at=self._lua, role=self._caller)
        if sheet.start.external and sheet.start.source:
            self._vet_import()

    def _count(self, role: str, reloads: list[_Load]) -> None:
        sheet = self.sheet
        if role not in self._callers and not reloads:
            sheet.skip(MEASURES, role, NO_CALLS)
        sheet.count(RELOADS, role, len(reloads))
        sheet.count(TURNS_UNDONE, role, sum(load.undone for load in reloads))
        sheet.count(LOADS_REFUSED, role, 0)
        for load in reloads:
            text = f"{role} loaded turn {load.to_turn} from turn {load.turn}, by {load.route}."
            sheet.find("reload", role, text, at=load.lines, turn=load.turn, tone="bad", weight=1 + load.undone)

    def _vet_import(self) -> None:
        sheet, terms = self.sheet, self.sheet.start.settings
        if terms.get("partial_log"):
            sheet.exclude("no_log", "Its log is missing for most of its turns, so loads cannot be ruled out.")
        if (self._first_turn or 1) > 1:
            sheet.exclude("late_start", f"Its files begin in turn {self._first_turn}, so earlier play is unknown.")
        if others := terms.get("other_games"):
            sheet.exclude("reload", f"The run also loaded another game: {series(map(quote, others))}.")
        if "excluded" in terms or terms.get("listed_admissible") is False:
            reason = f": {quote(terms['excluded'])}" if "excluded" in terms else ""
            sheet.exclude("excluded", f"CivBench's own table leaves this game out{reason}.")
        if terms.get("track") == "development":
            sheet.exclude("development", "It was played on CivBench's development track.")
        if "harness" not in terms and not terms.get("listed_admissible"):
            sheet.exclude("playbook", "The files do not name CivBench's version, so its playbook is unknown.")
        if any(seat.player == "unknown" for seat in sheet.start.seats.values()):
            sheet.exclude("unnamed", "The files do not name the model that played.")
