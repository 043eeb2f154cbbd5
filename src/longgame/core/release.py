"""The version of this release, which every record names, and how it was built."""

from importlib import import_module

RELEASE = "0.2.0"


def is_compiled() -> bool:
    """Either every module with a `.pxd` file is compiled, or none is."""
    return not str(import_module("longgame.core.playout").__file__).endswith(".py")
