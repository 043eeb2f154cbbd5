"""The command that serves the site."""

import gc
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from longgame.core.stderr import tell
from longgame.core.text import printable


def serve(
    folder: Annotated[
        Path | None, Argument(metavar="DIR", help="Matches and studies, or one match. matches/ if not given.")
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="8425 if it is free and none is given. 0 is any.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Print the address, and open no browser.")] = False,
) -> None:
    """Watch, replay and compare matches in a browser. Only this machine can reach the site."""
    from longgame.web.server import Site, open_browser

    folder = folder or Path("matches" if Path("matches").is_dir() else ".")
    # A long record is many small objects with no cycles. Collecting at Python's usual rate is a third of its loading.
    gc.set_threshold(100_000)
    with Site(folder, port) as site, suppress(KeyboardInterrupt):
        address = f"{site.address}/?token={site.token}"
        print(f"Serving {printable(str(folder))} at {address}", flush=True)
        tell("The token shows the secrets of matches in play, so keep it from players. Ctrl-C stops.")
        if not no_open:
            open_browser(address)
        site.library.catalogue.scan()  # While the browser starts.
        site.wait()
