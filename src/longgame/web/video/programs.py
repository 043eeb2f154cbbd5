"""Finds the programs that make a video. Piper is GPL, so it is only ever run, never imported."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from longgame.core.checkup import Check
from longgame.core.errors import BadInput, LongGameError
from longgame.core.paths import user_path

STREAM_KEY = "LONGGAME_STREAM_KEY"

_UNUSED_FEATURES = (
    # Even unseen, each window loads its address bar as two web pages, for most of a second of CPU time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list takes the place of Playwright's, which has these.
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)
CHROMIUM_FLAGS = (
    f"--disable-features={','.join(_UNUSED_FEATURES)}",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
"""For a browser that shows our own pages on loopback, and looks up no other host."""

_INSTALL = 'Install Long Game with its video extra: pip install "longgame[video]".'
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge")
_BROWSERS_OFF_THE_PATH = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


class Breakdown(LongGameError):
    """One of the programs failed at its work."""


def find_chromium() -> str:
    if not find_spec("playwright"):
        raise BadInput(f"Playwright, which drives the browser, is missing. {_INSTALL}")
    named = os.environ.get("LONGGAME_CHROMIUM")
    places = [named] if named else [*_BROWSERS, *map(os.path.expandvars, _BROWSERS_OFF_THE_PATH)]
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    if named:
        raise BadInput(f"LONGGAME_CHROMIUM names {named}, which is not a program.")
    raise BadInput("Chromium is missing. Install it, Chrome or Edge, or put its program's path in LONGGAME_CHROMIUM.")


def find_ffmpeg() -> str:
    program = shutil.which("ffmpeg")
    if not program:
        raise BadInput("ffmpeg is not on the PATH. Install it with your package manager, or from ffmpeg.org.")
    encoders = subprocess.run([program, "-hide_banner", "-encoders"], capture_output=True, env=environment()).stdout
    if b" libx264 " not in encoders:
        raise BadInput(f"{program} has no libx264 to write H.264 with. Install a full build of ffmpeg.")
    return program


def find_piper() -> list[str]:
    if not find_spec("piper"):
        raise BadInput(f"Piper, which speaks, is missing. {_INSTALL} With --silent it is not needed.")
    return [sys.executable, "-P", "-X", "utf8", "-m", "piper"]


def voice_folder() -> Path:
    from platformdirs import user_cache_path

    return user_path(os.environ.get("LONGGAME_VOICES") or user_cache_path("longgame") / "voices")


def environment() -> dict[str, str]:
    """With FFREPORT, ffmpeg would write the stream's key into a log. On Windows, Piper would not read UTF-8."""
    kept = {name: value for name, value in os.environ.items() if name not in (STREAM_KEY, "FFREPORT")}
    return kept | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONIOENCODING": "utf-8"}


def checks() -> Iterator[Check]:
    finders: dict[str, Callable[[], str]] = {
        "Chromium": lambda: f"Videos are drawn by {find_chromium()}.",
        "ffmpeg": lambda: f"Videos are encoded by {find_ffmpeg()}.",
        "Piper": _piper_and_its_voices,
    }
    for name, find in finders.items():
        try:
            yield Check(name, "ok", find())
        except BadInput as missing:
            yield Check(name, "absent", f"Only video needs it. {missing}")


def _piper_and_its_voices() -> str:
    find_piper()
    names = ", ".join(sorted(path.stem for path in voice_folder().glob("*.onnx")))
    return f"It is installed. Voices in {voice_folder()}: {names or 'none yet, and the first video downloads two'}."
