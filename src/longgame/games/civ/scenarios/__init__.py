"""Scenarios: the three that ship as TOML files in this folder, and a user's own."""

import tomllib
from importlib.resources import files
from pathlib import Path

from longgame.core.errors import BadInput, unknown
from longgame.core.game import Data
from longgame.core.text import slug

NAMES = ("ground_control", "snowflake", "cry_havoc")

_LONGEST_FILE = 100_000


def shipped(name: str) -> Data:
    if slug(name) not in NAMES:
        raise BadInput(f"{unknown('scenario', name, NAMES)} Or give the path of a TOML file.")
    return tomllib.loads(files(__package__).joinpath(f"{slug(name)}.toml").read_text(encoding="utf-8"))


def is_path(scenario: str) -> bool:
    """A shipped scenario's name wins over a file that has the same."""
    return slug(scenario) not in NAMES and (any(mark in scenario for mark in "./\\") or Path(scenario[:200]).is_file())


def from_file(path: str) -> Data:
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(_LONGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the scenario {path}: {error.strerror}.") from None
    except UnicodeError:
        raise BadInput(f"The scenario {path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > _LONGEST_FILE:
        raise BadInput(f"The scenario {path} is longer than the limit of {_LONGEST_FILE:,} characters.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"The scenario {path} is not valid TOML: {error}.") from None
