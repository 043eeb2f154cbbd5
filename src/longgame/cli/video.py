"""The command that streams, and what it shares with the export of a video."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from typer import Argument, Option

import longgame
from longgame.cli.common import read_pairs
from longgame.core.stderr import tell

Size = Annotated[str | None, Option(metavar="WxH", help="A video's pixels. 1280x720 if not given.")]
Fps = Annotated[int | None, Option(metavar="N", help="A video's frames a second. 20 if not given.")]
Speed = Annotated[float | None, Option(metavar="N", help="How fast a video plays. Above 2, nobody speaks.")]
Viewpoint = Annotated[str | None, Option("--as", metavar="VIEWPOINT", help="A video shows all, public or a role's.")]
View = Annotated[
    list[str] | None, Option(metavar="NAME=VALUE", help="A switch of the stage, as in the page's address: table=1.")
]
Voices = Annotated[
    list[str] | None,
    Option(
        "--voice", metavar="WHO=VOICE[:PITCH]", help="A Piper voice or .onnx file for a role, dealer or commentator."
    ),
]
Silent = Annotated[bool, Option("--silent", help="A video with no voices, which needs no Piper.")]
Shaders = Annotated[bool, Option("--shaders", help="Draw a video's shaders even with no graphics card, slowly.")]


def given(view: list[str] | None, voices: list[str] | None, **others: object) -> dict[str, Any]:
    """The options of a video that the user gave."""
    options = {"view": read_pairs(view), "voices": read_pairs(voices), **others}
    return {name: value for name, value in options.items() if value is not None and value is not False and value != {}}


@contextmanager
def progress() -> Iterator[Callable[[float], None]]:
    """A bar at a terminal, and elsewhere a line at each tenth. Nothing shows unless it is told of progress."""
    from rich.progress import Progress

    from longgame.cli.console import plain_console

    console = plain_console(stderr=True)
    bar = Progress(console=console, transient=True, speed_estimate_period=600)
    task, tenths = bar.add_task("Rendering", total=1), 0

    def advance(share: float) -> None:
        nonlocal tenths
        if console.is_terminal:
            bar.start()
            bar.update(task, completed=share)
        elif int(share * 10) > tenths:
            tenths = int(share * 10)
            tell(f"Rendered {share:.0%}")

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def stream(
    matches: Annotated[list[str], Argument(metavar="MATCH", help="Matches, live or over, or folders of them.")],
    to: Annotated[str, Option(metavar="ADDRESS", help="rtmp://HOST/APP, with the key in LONGGAME_STREAM_KEY.")],
    delay: Annotated[
        float, Option(metavar="SECONDS", help="How much of a live match must be in hand before it is shown.")
    ] = 120,
    loop: Annotated[bool, Option("--loop", help="Start again at the end, until Ctrl-C.")] = False,
    size: Size = None,
    fps: Fps = None,
    speed: Speed = None,
    viewpoint: Viewpoint = None,
    view: View = None,
    voices: Voices = None,
    silent: Silent = False,
    shaders: Shaders = False,
) -> None:
    """Stream a playlist of matches to an RTMP server, unattended."""
    style = given(view, voices, size=size, fps=fps, speed=speed, viewpoint=viewpoint, silent=silent, shaders=shaders)
    with suppress(KeyboardInterrupt):
        longgame.stream(matches, to, delay=delay, loop=loop, **style)
    print("The stream is over.")
