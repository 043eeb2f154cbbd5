"""The `longgame` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import errno
import gc
import os
import signal
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from longgame.cli import (
    analyzing,
    checking,
    doctor,
    exchanging,
    outside,
    playing,
    reading,
    reporting,
    serving,
    studying,
    video,
    warden,
)
from longgame.cli.common import EXIT_BAD_INPUT, EXIT_PAUSED
from longgame.cli.helping import complete_help
from longgame.core.errors import LongGameError, Paused
from longgame.core.release import RELEASE
from longgame.core.stderr import tell
from longgame.core.text import quote

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

app.command()(playing.demo)
app.command()(reading.games)
app.command()(playing.play)
app.command()(playing.resume)
app.command()(playing.fork)
app.command()(reading.show)
app.command()(serving.serve)
app.command()(analyzing.analyze)
app.command()(analyzing.score_judge)
app.command()(analyzing.follow_through)
app.command()(studying.study)
app.command()(reporting.report)
app.command(hidden=True)(studying.worker)
app.command()(checking.verify)
app.command()(checking.audit)
app.command()(doctor.doctor)
app.command()(outside.mcp)
app.command()(outside.call)
app.command("import")(exchanging.import_)
app.command()(exchanging.export)
app.command()(video.stream)
app.add_typer(warden.app, name="warden")
complete_help(app)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"longgame {RELEASE}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Language models play long strategy games, on the record. Start with `longgame demo`.

    Exit status: 0 done, 1 a check failed, 2 bad input, 3 paused and resumable.
    """


def _flush_output() -> None:
    """A full disk must show before the exit status is settled. A reader that has left is no fault."""
    try:
        if sys.stdout and not sys.stdout.closed:
            sys.stdout.flush()
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise


def main() -> None:
    # A game or a record is many long-lived objects with few cycles, which the collector would walk again and again.
    gc.set_threshold(50_000, 20, 20)
    # A supervisor's polite stop pauses a match just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Into a pipe or a file, Windows would write its local code page, and lose most of what is not ASCII.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        # On Windows, Typer would put variables and file names into every argument, a player's message too.
        try:
            app(prog_name="longgame", windows_expand_args=False)
        finally:
            _flush_output()
    except LongGameError as error:
        tell(f"Error: {error}")
        sys.exit(EXIT_PAUSED if isinstance(error, Paused) else EXIT_BAD_INPUT)
    except UnicodeEncodeError as error:
        # Python keeps such bytes of a name as surrogates, which no record, table or page can hold.
        if not "\udc80" <= error.object[error.start] <= "\udcff":
            raise
        near = error.object[max(0, error.start - 20) : error.end + 20].encode(errors="replace").decode()
        tell(f"Error: A name is not UTF-8, near {quote(near)}. Rename that file or folder.")
        sys.exit(EXIT_BAD_INPUT)
    except OSError as error:
        # Any look at a path can fail, as in a folder that the user may not read.
        if (path := error.filename2 or error.filename) is not None:
            tell(f"Error: Cannot use {path}: {error.strerror}.")
        elif error.errno in _NO_ROOM:
            tell(f"Error: Cannot write the output: {error.strerror}.")
            # Python would try what is left of it again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            raise
        sys.exit(EXIT_BAD_INPUT)
