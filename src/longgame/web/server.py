"""Runs the site on loopback, in a thread of its own."""

import os
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from starlette.routing import Route

from longgame.core.errors import BadInput
from longgame.match.hosting.loopback import LOOPBACK, listen, quiet_server
from longgame.web.app import make_app
from longgame.web.library import Key, Library
from longgame.web.pages import Served

USUAL_PORT = 8425


class Site:
    """`with Site(folder) as site:` serves the folder at `site.address`. Raises `BadInput`.

    Port 0 is any free one, and None is the usual one if that is free.
    """

    def __init__(
        self, folder: str | Path, port: int | None = 0, key: Key | None = None, routes: Sequence[Route] = ()
    ) -> None:
        self.library = Library(Path(folder), key or Key())
        self.token = self.library.key.token
        try:
            self._listener = listen(USUAL_PORT if port is None else port)
        except BadInput:
            if port is not None:
                raise
            self._listener = listen()
        self.address = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}"
        self._server = quiet_server(make_app(self.library, routes))
        self._thread = threading.Thread(target=self._server.run, args=[[self._listener]], daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._listener.close()

    def match_address(self, name: str = "") -> str:
        """With no name, that of the match whose own folder is served."""
        return self.address + Served().link("match", name or self.library.catalogue.own_name)

    def wait(self) -> None:
        """Until Ctrl-C, which Windows delivers only between waits."""
        while self._thread.is_alive():
            self._thread.join(0.2)


def open_browser(address: str) -> None:
    """Where there is no desktop, Python would start a text browser in this terminal, so nothing is opened."""
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))):
        # Some launchers do not return until the browser is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
