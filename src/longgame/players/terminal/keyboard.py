"""A person's lines, from a terminal with editing, history and completion, or from a pipe."""

import sys
from collections.abc import Collection
from contextlib import ExitStack, suppress

from longgame.core.errors import BadInput, Unreadable
from longgame.players.lines import InputLines, TooLong, in_background

LINE_LIMIT = 20_000


class Keyboard:
    def __init__(self) -> None:
        self.words: Collection[str] = ()
        """What the Tab key completes."""
        try:
            self._lines = InputLines(LINE_LIMIT)
        except (AttributeError, OSError):
            raise BadInput("A `human` seat needs a terminal or a pipe as standard input, and there is none.") from None
        self._cleanup = ExitStack()
        # `input` edits a line only on the process's own standard output.
        self._edits = sys.stdin.isatty() and sys.stdout.isatty() and sys.stdout is sys.__stdout__
        if self._edits:
            self._set_up_editing()

    async def ask(self, prompt: str) -> str | None:
        """The next line, or None at the end of input. Raises `Unreadable` for one that is too long."""
        line = None
        try:
            if self._edits:
                line = await in_background(lambda: input(prompt))
            else:
                print(prompt, end="", flush=True)
                line = await self._lines.read()
        except EOFError:
            pass
        except (TooLong, UnicodeError):
            raise Unreadable(f"That line is not text of at most {LINE_LIMIT:,} characters.") from None
        finally:
            if line is None:
                print(flush=True)
        return line

    @property
    def echoes(self) -> bool:
        return sys.stdin.isatty()

    def close(self) -> None:
        self._cleanup.close()

    def _set_up_editing(self) -> None:
        if sys.platform == "win32":
            return  # Its console edits lines by itself.
        import termios

        # A match that stops in the middle of a line would leave the terminal in the editor's mode, with no echo.
        self._cleanup.enter_context(suppress(termios.error))
        self._cleanup.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, termios.tcgetattr(sys.stdin))
        with suppress(ImportError):
            import readline

            self._cleanup.callback(readline.set_completer, readline.get_completer())
            readline.set_completer(self._complete)
            readline.parse_and_bind("bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete")

    def _complete(self, begun: str, index: int) -> str | None:
        alike = sorted(word for word in self.words if word.lower().startswith(begun.lower()))
        matches = [word for word in alike if word.startswith(begun)] or alike
        return f"{matches[index]} " if index < len(matches) else None
