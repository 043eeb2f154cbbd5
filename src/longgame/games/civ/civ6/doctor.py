"""`longgame doctor` for the real game, and the report that lets someone without the game replay what it found."""

import platform
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from threading import Event

import msgspec
from msgspec import Struct

from longgame.core.checkup import Check
from longgame.core.errors import BadInput, Illegal, Paused
from longgame.core.release import RELEASE
from longgame.core.tools import Tool, read_call
from longgame.games.civ.civ6 import machine
from longgame.games.civ.civ6.bridge import Bridge
from longgame.games.civ.civ6.keeper import NO_GAME, Keeper, explain
from longgame.games.civ.civ6.orders import Civ6Realm
from longgame.games.civ.civ6.scribe import Scribe
from longgame.games.civ.civ6.settings import Civ6Settings
from longgame.games.civ.civ6.wire import Lost, ScriptError, literal
from longgame.games.civ.rules.shown import showing
from longgame.games.civ.tools import briefs, sampling
from longgame.games.civ.tools.desk import TOOLS, Desk
from longgame.games.civ.tools.diary import Diary
from longgame.games.civ.tools.guard import Guard

FORMAT = 1
_NAME = "Civilization VI"


class Trial(Struct):
    """One read. `tool` may also be `brief` or `frame`."""

    tool: str
    arguments: dict[str, object]
    failed: bool
    reply: str


class Report(Struct):
    """`traffic` has each call of our Lua and its answer, after `+`, or `-` for an error, or `!` for a refusal."""

    format: int
    release: str
    system: str
    trials: list[Trial]
    traffic: list[tuple[str, str]]


def _request(state: str, name: str, arguments: tuple[object, ...]) -> str:
    return f"{state}:{name}({','.join(map(literal, arguments))})"


class _Recorder(Bridge):
    def __init__(self, address: tuple[str, int]) -> None:
        super().__init__(address, "")
        self.traffic: dict[str, str] = {}

    def call(self, state: str, name: str, arguments: tuple[object, ...]) -> str:
        request = _request(state, name, arguments)
        try:
            answer = super().call(state, name, arguments)
        except (ScriptError, Illegal) as error:
            self.traffic.setdefault(request, f"{'!' if isinstance(error, Illegal) else '-'}{error}")
            raise
        self.traffic.setdefault(request, f"+{answer}")
        return answer


class _Replay(Bridge):
    def __init__(self, report: Report) -> None:
        super().__init__(("", 0), "")
        self._traffic = dict(report.traffic)

    def call(self, state: str, name: str, arguments: tuple[object, ...]) -> str:
        answer = self._traffic.get(_request(state, name, arguments), f"-{name}: it is not in the report")
        if answer[0] != "+":
            raise (Illegal if answer[0] == "!" else ScriptError)(answer[1:])
        return answer[1:]


def replay(report: Report) -> list[Trial]:
    """The report's trials as today's code answers them from its traffic."""
    realm = Civ6Realm(_Replay(report), None)
    return [_try(realm, trial.tool, trial.arguments) for trial in report.trials]


def _try(realm: Civ6Realm, tool: str, arguments: dict[str, object]) -> Trial:
    try:
        with showing(realm.rules):
            if tool == "brief":
                reply = briefs.brief(realm, Diary(), "push", True).text
            elif tool == "frame":
                reply = f"{len(Scribe(realm, 'player').frame(realm.turn)['civs'])} civilizations"
            else:
                reply = Desk(realm, Diary(), Guard()).call(read_call(TOOLS, tool, arguments)).text
    except Illegal as refusal:
        reply = str(refusal)
    except Lost:
        raise
    except Exception as error:  # To find what the real game does to our code is the whole point.
        return Trial(tool, arguments, True, f"{type(error).__name__}: {error}")
    return Trial(tool, arguments, False, reply)


def _reads(realm: Civ6Realm) -> Iterator[Tool]:
    try:
        with showing(realm.rules):
            reads: list[Tool] = []
            reads.extend(sampling.sample_queries(realm))
    except ScriptError:
        pass  # The tool that reads the same is among those found so far, and shows the error.
    yield from reads


def examine(settings: Civ6Settings | None, out: Path | None) -> Iterator[Check]:
    """Unless the game was named, its port is tried only if it seems to be installed, and no Lua is run."""
    address, options = machine.address(), machine.find("AppOptions.txt")
    if options is None:
        advice = f"If it is installed, start it once, or set {machine.FOLDER} to the folder that has that file."
        yield Check(_NAME, "absent", f"Its AppOptions.txt was not found. {advice}")
    elif machine.is_tuner_enabled(options):
        yield Check(_NAME, "ok", f"The tuner is enabled in {options}.")
    else:
        advice = f"With the game closed, set `EnableTuner 1` in {options}. That turns achievements off."
        yield Check(_NAME, "failed" if settings else "absent", f"The tuner is off. {advice}")
    if settings is None:
        if options:
            yield Check(f"{_NAME}'s tuner", "absent", "Not tried. With the game running: longgame doctor civ6")
        return
    if (lock := machine.hold(address)) is None:
        yield Check("Tuner", "failed", "A match is playing the game, and the tuner serves one client at a time.")
        return
    try:
        with closing(_Recorder(address)) as bridge:
            yield from _examine_game(bridge, out or Path(f"civ6-report-{time.strftime('%Y%m%d-%H%M%S')}.json"))
    except Lost as lost:
        yield Check("Tuner", "failed", explain(lost))
    except Paused as problem:
        yield Check("Game", "failed", str(problem))
    finally:
        lock.release()


def _examine_game(bridge: _Recorder, out: Path) -> Iterator[Check]:
    if out.exists():
        raise BadInput(f"{out} exists already. Choose another --out.")
    keeper = Keeper(bridge, 0, print, Event())
    bridge.reconnect()
    yield Check("Tuner", "ok", "It answers at {}:{}, with {} Lua states.".format(*bridge.address, len(bridge.states())))
    if not keeper.has_game():
        raise Paused(NO_GAME)
    trials: list[Trial] = []
    try:
        # A paused match must still find its mark.
        bridge.mark = keeper.last_mark()
        bridge.install()
        realm = Civ6Realm(bridge, None)
        calls = [("brief", {}), ("frame", {}), *((call.name, call.arguments()) for call in _reads(realm))]
        trials = [_try(realm, tool, arguments) for tool, arguments in calls]
    except ScriptError as error:
        yield Check("Game", "failed", f"Our Lua fails in it: {error}")
    else:
        yield from (Check(trial.tool, "failed", trial.reply) for trial in trials if trial.failed)
        worked, tried = {t.tool for t in trials if not t.failed}, {trial.tool for trial in trials}
        yield Check("Game", "ok", f"In turn {realm.turn}, {len(worked)} of the {len(tried)} reads tried work.")
        if untried := [tool.name for tool in TOOLS if tool.read_only and tool.name not in tried]:
            yield Check("Not tried", "absent", f"This position has nothing to try these on: {', '.join(untried)}.")
        if objections := realm.setup.objections():
            yield Check("Game's options", "failed", objections)
    report = Report(FORMAT, RELEASE, platform.system(), trials, list(bridge.traffic.items()))
    out.write_bytes(msgspec.json.format(msgspec.json.encode(report), indent=1))
    yield Check("Report", "ok", f"Written to {out}. It shows the whole position, with nothing hidden.")
