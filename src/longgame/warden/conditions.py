"""Conditions in CEL, the Common Expression Language."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

from longgame.core.errors import BadInput, unknown

_BOUND = re.compile(r"\.\s*(?:all|exists|exists_one|existsOne)\s*\(\s*(\w+)")
_ORDERED = re.compile(r"\.\s*(map|filter)\s*\(")
_SINCE = re.compile(r"""\bsince\s*(?:\.\s*(\w+)|\[\s*["']([^"']+)["']\s*])""")


@cache
def _cel() -> Any:
    """The package's compiled module alone: `import cel` also loads an interactive shell, which takes 0.3 s."""
    package = find_spec("cel")
    spec = package and PathFinder.find_spec("cel.cel", package.submodule_search_locations)
    if not (spec and spec.loader):
        raise ModuleNotFoundError("No module named 'cel'", name="cel")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Condition:
    def __init__(self, source: str) -> None:
        self.source = source
        try:
            self._program = _cel().compile(source)
        except ValueError as error:
            hint = " Write &&, || and ! for and, or and not." * bool(re.search(r"\b(and|or|not)\b", source))
            raise BadInput(f"`when` is not valid CEL.{hint} {str(error).splitlines()[0][:300]}") from None
        if macro := _ORDERED.search(source):
            raise BadInput(f"`when` may not use {macro[1]}(), whose order can differ between runs. Use exists or all.")
        self.variables = set(self._program.variables()) - set(_BOUND.findall(source))
        self.tools = [dotted or quoted for dotted, quoted in _SINCE.findall(source)]
        """Those whose last call it asks about."""

    def check(self, sample: Mapping[str, Any]) -> None:
        """Raise `BadInput` for a mistake that would otherwise show only in the middle of a run."""
        for name in sorted(self.variables - set(sample)):
            raise BadInput(unknown("fact", name, sample))
        try:
            value = self._program.execute(dict(sample))
        except Exception as error:
            if "args" in self.variables and isinstance(error, KeyError):
                return
            if "notices" in self.variables and isinstance(error, KeyError):
                name = error.args[0]
                raise BadInput(f"`notices` has {name} only after a notice. Begin: has(notices.{name}) &&") from None
            raise BadInput(f"`when` cannot be evaluated: {error}") from None
        if not isinstance(value, bool):
            raise BadInput(f"`when` must be true or false, and gives {value!r}.")

    def reads(self, argument: str) -> bool:
        """Whether it names that argument of the gated call."""
        return "args" in self.variables and bool(re.search(rf"(?<!\w){re.escape(argument)}(?!\w)", self.source))

    def holds(self, facts: dict[str, Any]) -> bool:
        """One that cannot be evaluated holds, so that an odd argument opens no gate."""
        try:
            return self._program.execute(facts) is not False
        except Exception:
            return True
