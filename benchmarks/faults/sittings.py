"""Plays a match through the `longgame` command, in one process after another, and kills them at random.

Where the platform can fork, each process starts from a server that has our modules and the providers' SDKs imported,
which would otherwise take most of the run. It has nothing else from the process before it but the match's folder.
"""

import gc
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from math import inf
from multiprocessing.connection import wait
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.faults.players import GAMES
from benchmarks.faults.weather import PRICE_IN, PRICE_OUT, TIMEOUT, Visit, Weather
from longgame import cli
from longgame.cli.common import EXIT_PAUSED
from longgame.record.chain import Position, read_groups
from longgame.record.reading import RECORD
from tests.wire import ModelServer

_SDKS = {
    "server": ["longgame.models.chat", "openai.resources.chat"],
    "openrouter": ["longgame.models.chat", "openai.resources.chat"],
    "openai": ["pydantic_ai.models.openai", "openai.resources.responses"],
    "anthropic": ["pydantic_ai.models.anthropic", "anthropic.resources.beta"],
    "gemini": ["pydantic_ai.models.google"],
}
_OURS = ["cli.live", "cli.results", "match.start", "models.client", "players.model.player"]
_PRELOADED = [
    "genai_prices.data",
    *(f"longgame.{module}" for module in _OURS),
    *(f"longgame.games.{game}.rulebook" for game in GAMES),
]
_MOST_REQUESTS_BEFORE_KILL = 9
_MOST_SITTINGS = 300
_HUNG_SECONDS = 600

Fuse = tuple[int, float]
"""A process is killed after it has sent so many requests, and then so many seconds."""
_NEVER: Fuse = (0, inf)


class Trial(NamedTuple):
    game: str
    seed: int
    settings: dict[str, object]
    providers: Sequence[str]
    warded: bool


@dataclass
class Outcome:
    """`stops` has the end of the record's last whole group after each process that left one."""

    folder: Path
    visits: list[Visit]
    kills: int = 0
    pauses: int = 0
    stops: list[Position] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class Sittings:
    def __init__(self, providers: Sequence[str]) -> None:
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._context = multiprocessing.get_context("forkserver" if forks else "spawn")
        if forks:
            sdks = [module for provider in providers for module in _SDKS[provider]]
            self._context.set_forkserver_preload([__name__, *_PRELOADED, *sdks])
        # Starting one process polls all the others, which would race with a thread that is ending its own.
        self._lock = threading.Lock()

    def play(self, trial: Trial, folder: Path, fault_rate: float, fuses: Iterable[Fuse]) -> Outcome:
        """Each process gets the next fuse. Once they run out, it is left to finish."""
        weather = Weather(GAMES[trial.game], Random(f"faults {trial.game} {trial.seed}"), fault_rate)
        outcome, log = Outcome(folder, weather.visits), folder.with_suffix(".log")
        with ModelServer(weather, window=200_000, keep=False) as server:
            for fuse in islice(chain(fuses, repeat(_NEVER)), _MOST_SITTINGS):
                began = (folder / RECORD).exists()
                arguments = ["resume", str(folder)] if began else _play_command(trial, server, folder)
                status = self._sit([*arguments, "--json"], server.environment(), log, _burning(fuse, weather))
                if (folder / RECORD).exists():
                    outcome.stops.append([end for _, end in read_groups(folder / RECORD)][-1])
                outcome.kills += status is None
                outcome.pauses += status == EXIT_PAUSED
                if status not in (None, EXIT_PAUSED):
                    break
        output = log.read_text(encoding="utf-8", errors="replace")
        if status != 0 or "Traceback" in output:
            outcome.problems.append(f"The last process ended with {status}, and the output with: {output[-1500:]}")
        outcome.problems += [f"The server refused a request: {complaint}" for complaint in server.invalid]
        return outcome

    def _sit(
        self, arguments: list[str], variables: dict[str, str], log: Path, is_due: Callable[[], bool]
    ) -> int | None:
        """The process's exit status, or None if it was killed when that was due."""
        process = self._context.Process(target=_run_command, args=(arguments, variables, log), daemon=True)
        with self._lock:
            process.start()
        deadline, due = time.monotonic() + _HUNG_SECONDS, False
        while not (due or wait([process.sentinel], 0.01) or time.monotonic() > deadline):
            due = is_due()
        with self._lock:
            if process.is_alive():
                process.kill()
            process.join()
            return None if due and process.exitcode < 0 else process.exitcode


def random_fuses(random: Random) -> Iterator[Fuse]:
    """One that waits for no request catches a process that is starting."""
    while True:
        requests = random.randint(0, _MOST_REQUESTS_BEFORE_KILL)
        yield requests, random.uniform(0, 0.1 if requests else 1)


def _burning(fuse: Fuse, weather: Weather) -> Callable[[], bool]:
    requests, delay = fuse
    lit_by = len(weather.visits) + requests
    lit = None

    def is_due() -> bool:
        nonlocal lit
        if lit is None and len(weather.visits) >= lit_by:
            lit = time.monotonic()
        return lit is not None and time.monotonic() >= lit + delay

    return is_due


def _play_command(trial: Trial, server: ModelServer, folder: Path) -> list[str]:
    settings = trial.settings | {"timeout": TIMEOUT, "price": f"{PRICE_IN}/{PRICE_OUT}", "effort": "low"}
    return [
        *("play", trial.game, f"--seed={trial.seed}", "--budget=1000", f"--out={folder}"),
        *(f"--seat={server.player(provider)}" for provider in trial.providers),
        *(f"--set={name}={value}" for name, value in settings.items()),
        *[f"--warden={GAMES[trial.game].warden}"] * trial.warded,
    ]


def _run_command(arguments: list[str], variables: dict[str, str], log: Path) -> None:
    gc.freeze()  # A collection would touch, and so copy, every page that it shares with the server.
    for name in [name for name in os.environ if name.startswith("LONGGAME_KEY_")]:
        del os.environ[name]
    os.environ.update(variables)
    sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8")
    sys.argv[1:] = arguments
    cli.main()
