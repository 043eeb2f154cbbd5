"""Prints each speed figure beside its peer and its goal, and exits with 1 if a goal is missed.

    python -m benchmarks.speed [PART]... [--seed N] [--plain]

It compiles the checkout into build/ and measures that, as `pip install` would leave it. Each part's module gives its
method. The `civ` part needs freeciv-server, and `calls` installs Inspect AI in build/inspect the first time.
"""

import argparse
import compileall
import os
import platform
import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from benchmarks.speed.measuring import ROOT, Row, Run
from longgame.core.release import is_compiled

PARTS = ["commands", "brink", "diplomacy", "calls", "scaling", "civ"]
VERDICTS = {True: "met", False: "MISSED", None: ""}


def run_compiled(folder: Path) -> int:
    """Run this command again, with a compiled copy of the package first on the path."""
    print("Compiling, which takes a minute the first time ...", file=sys.stderr)
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT]
    if subprocess.run(build, env=os.environ | {"LONGGAME_COMPILE": "yes"}, check=False).returncode:
        sys.exit("The package could not be compiled. --plain measures it as plain Python.")
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "package")
    compileall.compile_dir(folder / "package", quiet=1)  # As pip does, so that no start is timed with the parser.
    again = [sys.executable, "-m", "benchmarks.speed", *sys.argv[1:]]
    return subprocess.run(again, env=os.environ | {"PYTHONPATH": str(folder / "package")}, check=False).returncode


def show(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000, 100_000), help="a new one by default")
    parser.add_argument("--plain", action="store_true", help="measure the package as it is installed")
    options = parser.parse_args()
    if strangers := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {strangers.pop()}")
    if not (options.plain or is_compiled()):
        with TemporaryDirectory() as folder:
            return run_compiled(Path(folder))

    print(f"{'Compiled' if is_compiled() else 'Plain'} on Python {platform.python_version()}, seed {options.seed}.\n")
    show("work", "Long Game", "peer", "ratio", "goal", "")
    show(*["---"] * len(Row._fields))
    missed = False
    for part in options.parts or PARTS:
        with TemporaryDirectory() as folder:
            for row in import_module(f"benchmarks.speed.{part}").rows(Run(options.seed, Path(folder))):
                show(*row[:-1], VERDICTS[row.met])
                missed |= row.met is False
    return int(missed)


sys.exit(main())
