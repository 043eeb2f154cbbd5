"""Runs Long Game from this checkout with nothing but Python, setting up .venv the first time.

python dev.py demo       any longgame command
python dev.py test       the tests; further arguments go to pytest
python dev.py lint       style, types and import layers; the JavaScript needs Node.js
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *arguments: object, folder: Path | None = ROOT) -> None:
    """`program` is one of the environment's, or a whole path."""
    process = subprocess.Popen([SCRIPTS / program, *map(str, arguments)], cwd=folder)
    # The terminal sends Ctrl-C to the program too, which must be left to pause its match.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    status = process.wait()
    signal.signal(signal.SIGINT, usual)
    if status:
        sys.exit(status)


def install(extra: str | None = None) -> None:
    """Install the project, unless it already is as the present files describe it."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    stamp = ENVIRONMENT / f"installed-{extra}-{wanted.hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing into .venv, which takes a minute the first time ...", file=sys.stderr)
    # A first try that was interrupted, or that found no ensurepip, leaves a folder with no pip in it.
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(ENVIRONMENT, symlinks=os.name != "nt", with_pip=True)
    target = f".[{extra}]" if extra else "."
    run("python", "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", target)
    stamp.touch()


def lint_javascript() -> None:
    npm = shutil.which("npm") or sys.exit("The JavaScript was not checked: that needs Node.js, with npm on the PATH.")
    run(npm, "install", "--silent", "--no-audit", "--no-fund")
    run(npm, "run", "--silent", "lint")


def main(command: str = "--help", *arguments: str) -> None:
    if command == "test":
        install("test,lint")
        run("pytest", "--numprocesses", "auto", "--maxprocesses", 8, *arguments)
    elif command == "lint":
        install("test,lint")
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports")
        lint_javascript()
    else:
        install()
        run("longgame", command, *arguments, folder=None)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Long Game needs Python 3.11 or later.")
    main(*sys.argv[1:])
