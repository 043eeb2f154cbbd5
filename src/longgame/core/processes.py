"""Ends a program that we started, with all that it started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill_tree(pid: int, force: bool = True) -> None:
    """The process was started in a session of its own. On Windows it must still be running, and is always forced."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL if force else signal.SIGTERM)
