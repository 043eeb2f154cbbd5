"""Players' names, and texts that hold them, as pages show them.

A server's address and an agent's arguments are the host's business, and pages are streamed and shared.
"""

import html
import re
from collections.abc import Iterable

# Analysis adds notes in brackets to a player's name, such as its effort.
_ADDRESS = re.compile(r"@https?://\S*")
_URL = r"https?://[^\s<]*[^\s<.,:;)]"
_IN_TEXT = re.compile(f"@{_URL}|({_URL})")
# Not `shlex`: the record may be from a system with other escapes, and a report may cut a command inside its quotes.
_FIRST_WORD = re.compile(r"""^(?:"[^"]*"?|'[^']*'?|\\ |\S)*""")
_PROGRAMS_WORDS = re.compile(r" Its last line: .*", re.DOTALL)
_BETWEEN_TAGS = re.compile(r'(?<=>)[^<]+|(?<=title=")[^"]+|(?<=aria-label=")[^"]+')


def shown_name(player: str) -> str:
    if not player.startswith("cmd:"):
        return _ADDRESS.sub("", player)
    program = _FIRST_WORD.findall(player.removeprefix("cmd:").lstrip())[0]
    return "cmd:" + re.split(r"[/\\]", program.replace("\\ ", " "))[-1].strip("\"'")


def shown_reason(reason: str) -> str:
    """Why a match paused or a request failed, which can quote a server or the output of an agent's program."""
    return _IN_TEXT.sub(lambda found: "[address]" if found[1] else "", _PROGRAMS_WORDS.sub("", reason))


def shown_report(markup: str, players: Iterable[str]) -> str:
    """A report's HTML. A command has no mark at its end, so one that is not of these players goes with its sentence."""
    commands = sorted({player for player in players if player.startswith("cmd:")}, key=len, reverse=True)
    pattern = re.compile("|".join([*map(re.escape, commands), "cmd:.*"]))

    def blot(found: re.Match[str]) -> str:
        text = html.unescape(found[0])
        shown = shown_reason(pattern.sub(lambda command: shown_name(command[0]), text))
        return found[0] if shown == text else html.escape(shown)

    return _BETWEEN_TAGS.sub(blot, markup)
