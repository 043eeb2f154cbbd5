"""Compiles each module that has a `.pxd` file beside it, where that can be done. The rest is in pyproject.toml.

LONGGAME_COMPILE=no leaves the compiling out, and LONGGAME_COMPILE=yes makes its failure an error.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

WANTED = os.environ.get("LONGGAME_COMPILE", "").lower()
if WANTED not in ("", "yes", "no"):
    sys.exit(f"LONGGAME_COMPILE is yes or no, not {WANTED!r}.")

# C types come from the .pxd files alone. Read as C types, annotations would turn a `float` that holds 1 into 1.0.
DIRECTIVES = {"language_level": 3, "annotation_typing": False, "auto_pickle": False}
# A fused multiply-add rounds once where Python rounds twice, and a match must replay on any build.
# Warnings are off because they are about Cython's C, which no one here can change.
GCC_OPTIONS = ["-ffp-contract=off", "-g0", "-w"]
if "-O" not in os.environ.get("CFLAGS", ""):
    GCC_OPTIONS.append("-O2")


class CompileAllOrNothing(build_ext):
    """Compiled modules call each other's C functions, so they cannot be mixed with plain ones."""

    def run(self) -> None:
        # In a checkout, a compiled module would be imported in place of its edited source.
        if self.editable_mode or self.inplace:
            self.extensions = []
            return
        self._remove_compiled(but=self.get_outputs())
        try:
            super().run()
        except Exception as error:
            if WANTED == "yes":
                raise
            self.warn(f"Long Game is installed as plain Python, since it could not be compiled: {error}")
            self._remove_compiled(but=[])
            self.extensions = []

    def _remove_compiled(self, but: list[str]) -> None:
        """The wheel takes whatever is in the build folder, also from an earlier build."""
        kept = set(map(Path, but))
        for path in Path(self.build_lib).rglob("*"):
            if path.suffix in (".so", ".pyd") and path not in kept:
                path.unlink()

    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        self._try_the_compiler()
        translated = cythonize(
            self.extensions, build_dir="build/c", include_path=["src"], compiler_directives=DIRECTIVES
        )
        for extension, in_c in zip(self.extensions, translated, strict=True):
            extension.sources = in_c.sources
            extension.extra_compile_args = [] if self.compiler.compiler_type == "msvc" else GCC_OPTIONS
        self.parallel = True
        super().build_extensions()

    def _try_the_compiler(self) -> None:
        """Fail at once where there is no compiler, or no headers of Python."""
        probe = Path("build/c/probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        self.compiler.compile([str(probe)], output_dir=self.build_temp)


def extensions() -> list[Extension]:
    sources = [path.with_suffix(".py") for path in sorted(Path("src").rglob("*.pxd"))]
    return [
        Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()], depends=["setup.py"]) for path in sources
    ]


setup(ext_modules=[] if WANTED == "no" else extensions(), cmdclass={"build_ext": CompileAllOrNothing})
