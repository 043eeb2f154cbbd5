"""The scripts and styles that pages use, by the names under which they are imported."""

import hashlib
from base64 import b64encode
from functools import cache
from pathlib import Path

from longgame.web.stages import Stage

STATIC = Path(__file__).with_name("static")

# Windows can have any type registered for these, and a browser runs no module that has the wrong one.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}

IMPORT_MAP = '{"imports":{"longgame/":"/longgame/","stages/":"/stages/"}}'


@cache
def assets(stage: Stage | None = None) -> dict[str, Path]:
    """The page's own files or, given a stage, that stage's."""
    prefix, folder = (f"stages/{stage.name}", stage.folder) if stage else ("longgame", STATIC)
    files = (path for path in sorted(folder.rglob("*")) if path.suffix in MEDIA_TYPES)
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in files}


def policy(import_map: str, source: str) -> str:
    """A content security policy under which scripts come only from `source`, and no text can become markup."""
    digest = b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src {source} 'sha256-{digest}'; connect-src {source}; "
        f"style-src {source} 'unsafe-inline'; img-src data: blob:; media-src {source} blob:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
