"""Fills in the pages' templates, for the server or as files."""

import json
from base64 import b64encode
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from longgame.core.text import counted, dollars
from longgame.web.assets import IMPORT_MAP, assets, policy
from longgame.web.names import shown_name
from longgame.web.stages import Stage


class Served:
    """How the pages of a running server find each other, their scripts and their styles."""

    policy = ""
    navigation = True

    def link(self, kind: str, name: str = "") -> str:
        """The address of `matches`, `leaderboard` or `studies`, or by name that of a `match`, `study` or `analysis`."""
        if name:
            return f"/{kind}/{quote(name)}/"
        return "/" if kind == "matches" else f"/{kind}"

    def import_map(self) -> Markup:
        return Markup(IMPORT_MAP)

    def script(self, name: str) -> Markup:
        return Markup('<script type="module" src="/{}"></script>').format(name)

    def style(self, name: str) -> Markup:
        return Markup('<link rel="stylesheet" href="/{}">').format(name)


class Filed(Served):
    """The same for a file that holds all it needs. `up` leads from it to its exported site, if it is part of one."""

    def __init__(self, stage: Stage | None = None, up: str | None = None) -> None:
        self._files = assets() | (assets(stage) if stage else {})
        self._up = up
        self.navigation = up is not None
        # Only the match page imports anything.
        modules = {name: _as_address(path) for name, path in self._files.items() if stage and path.suffix == ".js"}
        self._import_map = json.dumps({"imports": modules})
        self.policy = policy(self._import_map, "data:")

    def link(self, kind: str, name: str = "") -> str:
        page = f"{kind}/{quote(name)}" if name else "index" if kind == "matches" else kind
        return f"{self._up}{page}.html"

    def import_map(self) -> Markup:
        return Markup(self._import_map)

    def script(self, name: str) -> Markup:
        return Markup('<script type="module" src="{}"></script>').format(_as_address(self._files[name]))

    def style(self, name: str) -> Markup:
        return Markup(f"<style>{self._files[name].read_text(encoding='utf-8')}</style>")


def render(template: str, site: Served, **values: object) -> str:
    return _environment().get_template(template).render(site=site, **values)


def _as_address(script: Path) -> str:
    return f"data:text/javascript;base64,{b64encode(script.read_bytes()).decode()}"


def _hue(key: str | int) -> int:
    """Any name has a hue of its own, and the hues of consecutive numbers lie far apart."""
    return (crc32(key.encode()) * 47 if isinstance(key, str) else key * 137 - 55) % 360


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("longgame.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": counted,
        "dollars": dollars,
        "shown_name": shown_name,
        "spaced": lambda name: name.replace("_", " "),
        "hue": _hue,
        "instant": lambda seconds: datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds"),
    }
    return environment
