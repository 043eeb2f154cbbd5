"""Scenarios: the three that ship as TOML files in this folder, and a user's own."""

import tomllib
from importlib.resources import files
from pathlib import Path

from longgame.core.errors import BadInput, unknown
from longgame.core.files import read_text, read_toml
from longgame.core.game import Data
from longgame.core.text import slug

NAMES = ("ground_control", "snowflake", "cry_havoc")

SIZE_LIMIT = 100_000


def shipped(name: str) -> Data:
    if slug(name) not in NAMES:
        raise BadInput(f"{unknown('scenario', name, NAMES)} Or give the path of a TOML file.")
    return tomllib.loads(files(__package__).joinpath(f"{slug(name)}.toml").read_text(encoding="utf-8"))


def is_path(scenario: str) -> bool:
    """A shipped scenario's name wins over a file that has the same."""
    return slug(scenario) not in NAMES and (any(mark in scenario for mark in "./\\") or Path(scenario[:200]).is_file())


def from_file(path: str) -> Data:
    return read_toml(read_text(path, "scenario", SIZE_LIMIT), path)
