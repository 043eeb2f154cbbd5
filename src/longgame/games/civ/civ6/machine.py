"""The game on this machine: its port, its folders and its process.

All of it comes from the environment, never from a record: it differs between hosts, and records are passed around.
"""

import os
import re
import shlex
import socket
import subprocess
import sys
import tempfile
import webbrowser
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from filelock import FileLock, Timeout

from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.processes import kill_tree

TUNER, FOLDER, COMMAND, PID = (f"LONGGAME_CIV6_{name}" for name in ("TUNER", "FOLDER", "COMMAND", "PID"))
SUFFIX = ".Civ6Save"

_GAME = "Sid Meier's Civilization VI"
_STEAM = "steam://run/289070"
_PORT = 4318
_LARGEST_SAVE = 200 << 20

_started: dict[tuple[str, int], subprocess.Popen[bytes]] = {}
"""By address. A game outlives its match, so that a pause costs no load and a study's next match finds it running."""


def usual_folders(platform: str = sys.platform) -> list[Path]:
    """Where the game keeps its options and saves, in any of its builds."""
    home = Path.home()
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA", home / "AppData" / "Local")) / "Firaxis Games"
        roots = [local, home / "Documents" / "My Games", home / "OneDrive" / "Documents" / "My Games"]
        return [root / name for root in roots for name in (_GAME, f"{_GAME} (Epic)")]
    if platform == "darwin":
        support = home / "Library" / "Application Support" / _GAME
        return [support / "Firaxis Games" / _GAME, support / _GAME, support]
    return [Path(os.environ.get("XDG_DATA_HOME", home / ".local" / "share")) / "aspyr-media" / _GAME]


def find(*parts: str) -> Path | None:
    named = os.environ.get(FOLDER)
    paths = (folder.joinpath(*parts) for folder in ([user_path(named)] if named else usual_folders()))
    return next(filter(Path.exists, paths), None)


def is_tuner_enabled(options: Path) -> bool:
    text = options.read_text(encoding="utf-8-sig", errors="replace")
    return bool(re.search(r"^[ \t]*EnableTuner[ \t]+1\b", text, re.MULTILINE))


def address() -> tuple[str, int]:
    written = os.environ.get(TUNER, "").strip() or str(_PORT)
    with suppress(ValueError):
        parts = urlsplit(f"//127.0.0.1:{written}" if written.isdecimal() else f"//{written}")
        if parts.hostname and parts.hostname.encode("idna") and parts.port != 0 and not parts.path:
            return parts.hostname, parts.port or _PORT
    raise BadInput(f"{TUNER} must be PORT or HOST:PORT, not {written[:60]!r}.")


def hold(where: tuple[str, int]) -> FileLock | None:
    """The lock that keeps a second match off one game, or None if another has it."""
    name = sha256(f"{where}{Path.home()}".encode()).hexdigest()[:12]
    lock = FileLock(Path(tempfile.gettempdir()) / f"longgame-civ6-{name}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


# Saves


def read_save(save: str) -> bytes:
    """Nothing, if it is the name of one that the game lists."""
    source = user_path(save)
    if source.name == save and not (save.endswith(SUFFIX) and source.is_file()):
        return b""
    if not source.is_file() or source.stat().st_size > _LARGEST_SAVE:
        raise BadInput(f"There is no save file {save}.")
    try:
        content = source.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {save}: {error.strerror}.") from None
    if not content.startswith(b"CIV6"):
        raise BadInput(f"{save} is not a save of Civilization VI.")
    return content


def place_save(save: str, content: bytes) -> str:
    """The name under which the game lists a save. A file is copied into its folder, and nothing there is replaced."""
    if not content:
        return save.removesuffix(SUFFIX)
    if not (saves := find("Saves", "Single")):
        raise BadInput(f"The game's folder of saves was not found. Set {FOLDER} to the folder that has Saves in it.")
    name = f"LongGame_start_{sha256(content).hexdigest()[:8]}"
    try:
        (saves / f"{name}{SUFFIX}").write_bytes(content)
    except OSError as error:
        raise BadInput(f"{saves} cannot be written: {error.strerror}.") from None
    return name


def drop_save(name: str) -> None:
    """Only ever one that a match wrote. The name may come from a record, so it is checked."""
    if re.fullmatch(r"LongGame_[0-9a-f]{8}_\d+(_\d+)?", name) and (save := find("Saves", "Single", f"{name}{SUFFIX}")):
        with suppress(OSError):
            save.unlink()


# The process


def start(where: tuple[str, int]) -> bool:
    """Start the game, unless one that we started still runs. Returns whether there is a way to."""
    if where in _started and _started[where].poll() is None:
        return True
    if command := os.environ.get(COMMAND):
        try:
            quiet, words = subprocess.DEVNULL, command if sys.platform == "win32" else shlex.split(command)
            _started[where] = subprocess.Popen(words, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        except (OSError, ValueError, IndexError) as error:
            raise BadInput(f"{COMMAND} cannot be run: {error}.") from None
        return True
    is_the_usual_game = not (os.environ.get(TUNER) or os.environ.get(FOLDER)) and find("AppOptions.txt")
    return bool(is_the_usual_game) and webbrowser.open(_STEAM)


def named_process() -> int | None:
    written = os.environ.get(PID, "").strip()
    if written and not (written.isdecimal() and len(written) < 10 and int(written) > 1):
        raise BadInput(f"{PID} must be the number of the game's process, not {written[:60]!r}.")
    return int(written) if written else None


def named_game(where: tuple[str, int]) -> psutil.Process | None:
    """The process that the user named, if it holds the tuner's port. The number of one that has died is reused."""
    if (pid := named_process()) is None:
        return None
    with suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        tuner = {ip_address(found[4][0]) for found in socket.getaddrinfo(*where)}
        is_here = any(each.is_loopback for each in tuner)
        for held in (each.laddr for each in process.net_connections("tcp") if each.laddr):
            host = ip_address(held.ip)
            if held.port == where[1] and (host in tuner or (host.is_unspecified and is_here)):
                return process
    return None


def end(where: tuple[str, int]) -> bool:
    """End the process that we started, or else the game that the user named. Returns whether there was one."""
    if (process := _started.pop(where, None)) and process.poll() is None:
        kill_tree(process.pid)
        process.wait()
        return True
    if named := named_game(where):
        with suppress(psutil.Error):
            named.kill()
            return True
    return False
