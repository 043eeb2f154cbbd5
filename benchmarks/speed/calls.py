"""The harness's CPU time for one call of a model, beside Inspect AI's with its mock model.

Both play the same tiny game with three tools, so that the time is the harness's: a message, a tool call and its result
in each turn. Ours is a whole match of `longgame.play` with its record and two bots, through the provider's SDK and HTTP
to a server on loopback, whose own time is not counted. Inspect's mock model has no SDK and no HTTP, so one row has
pydantic-ai's mock model in their place on our side too. Neither side pays for its imports.
"""

import json
import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import longgame
from benchmarks.speed.measuring import ROOT, Row, Run, against, python
from longgame.match.watcher import Watcher
from longgame.record.requests import Answered
from tests.toy.installing import install_toy
from tests.wire import ModelServer, call

INSPECT = "inspect-ai==0.3.299"
CALLS, MANY_CALLS, CHAPTER = 500, 5000, 10
GOAL, MOST_GROWTH = 3, 1.2
PROVIDERS = {
    "mock": "a mock model",
    "server": "`MODEL@URL`",
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "gemini": "Gemini",
}


class Stopwatch(Watcher):
    def __init__(self) -> None:
        self.times = [process_time()]

    def see(self, entry: object) -> None:
        if isinstance(entry, Answered):
            self.times.append(process_time())


def mock_the_model() -> None:
    from pydantic_ai.messages import ModelResponse, ToolCallPart
    from pydantic_ai.models.function import FunctionModel
    from pydantic_ai.usage import RequestUsage

    from longgame.models import manner

    async def reply(*_: object) -> ModelResponse:
        # The usage spares the mock its count of tokens, as on Inspect's side.
        return ModelResponse([ToolCallPart("bid", {"amount": 5})], usage=RequestUsage(input_tokens=1, output_tokens=1))

    manner.make_model = lambda *_: FunctionModel(reply)


def play(player: str, calls: str, chapter: str, folder: str, mock: str = "") -> None:
    """Runs in a process of its own, and prints its CPU time at the start and at each reply."""
    if mock:
        mock_the_model()
    sys.path.append(str(install_toy(Path(folder))))
    for turns in (3, int(calls)):
        stopwatch, settings = Stopwatch(), {"turns": turns, "chapter": chapter}
        out = Path(folder, str(turns))
        match = longgame.play("toy", [player], settings=settings, budget=10_000, out=out, watcher=stopwatch)
        assert (match.status, len(stopwatch.times), match.usage.fallbacks) == ("finished", 1 + turns, 0)
    print(json.dumps(stopwatch.times))


def inspect_python() -> Path:
    """Its dependencies are many, so it has an environment of its own."""
    environment = ROOT / "build" / "inspect"
    interpreter = environment / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (environment / INSPECT).exists():
        venv.create(environment, with_pip=True)
        subprocess.run([interpreter, "-m", "pip", "install", "--quiet", INSPECT], check=True)
        (environment / INSPECT).touch()
    return interpreter


def milliseconds(times: list[float]) -> float:
    return 1000 * (times[-1] - times[0]) / (len(times) - 1)


def rows(run: Run) -> Iterator[Row]:
    def ours(provider: str, calls: int, chapter: int) -> list[float]:
        program = "import sys; from benchmarks.speed.calls import play; play(*sys.argv[1:])"
        folder = run.folder / f"{provider}-{calls}-{chapter}"
        player, mock = (server.player(), "mock") if provider == "mock" else (server.player(provider), "")
        return json.loads(python(program, player, calls, chapter, folder, mock).output)

    def theirs(chapter: int) -> float:
        command = [inspect_python(), Path(__file__).with_name("inspect_loop.py"), str(CALLS), str(chapter), run.folder]
        return 1000 * float(subprocess.check_output(command, cwd=run.folder))

    with ModelServer(call("bid", amount=5), window=1_000_000, keep=False) as server:
        os.environ.update(server.environment())
        peer = theirs(CALLS)
        for provider, name in PROVIDERS.items():
            each = milliseconds(ours(provider, CALLS, CALLS))
            work = f"A model call, over one conversation of {CALLS}: {name}"
            yield against(work, f"{each:.1f} ms", f"Inspect AI, {peer:.1f} ms", peer / each, GOAL)

        times, peer = ours("server", MANY_CALLS, CHAPTER), theirs(CHAPTER)
        first, last = milliseconds(times[: CALLS + 1]), milliseconds(times[-CALLS - 1 :])
        work = f"`MODEL@URL`, when both start a conversation anew every {CHAPTER} calls"
        yield Row(work, f"{first:.1f} ms", f"Inspect AI, {peer:.1f} ms", f"{peer / first:.1f}")
        work, flat = f"The last {CALLS} of {MANY_CALLS:,} such calls", last < MOST_GROWTH * first
        yield Row(work, f"{last:.1f} ms", goal=f"under {MOST_GROWTH} times the first", met=flat)
