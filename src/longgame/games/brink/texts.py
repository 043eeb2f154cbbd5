"""Reads the text files that lie beside the code."""

from functools import cache
from pathlib import Path


@cache
def read_text(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")
