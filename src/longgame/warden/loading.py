"""Finds the ruleset that a user names, and reads the one that a record or a ledger holds."""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final, cast, get_args

from longgame.core.errors import BadInput, unknown
from longgame.core.files import read_text
from longgame.core.paths import user_path
from longgame.record.warding import Mode, Warding
from longgame.warden.rules import Ruleset

VERSION: Final = 1
"""Raised whenever the same rules and calls would give other verdicts or other words."""

MODES: tuple[Mode, ...] = get_args(Mode)
SIZE_LIMIT = 100_000


def ruleset_hash(text: str) -> str:
    """The SHA-256 of the text as a JSON string, which is how the pilot hashed its rulesets."""
    return sha256(json.dumps(text, ensure_ascii=False).encode()).hexdigest()


@lru_cache(maxsize=32)
def read_rules(text: str) -> Ruleset:
    """Raises `BadInput`."""
    if text.lstrip().startswith("{"):
        from longgame.warden.pilot import read_pilot

        return read_pilot(text)
    from longgame.warden.parsing import parse_ruleset

    return parse_ruleset(text)


def rules_of(warding: Warding) -> Ruleset:
    if warding.version > VERSION:
        raise BadInput(f"This was judged by version {warding.version} of the warden, and {VERSION} is installed.")
    return read_rules(warding.text)


def load_rules(given: str | Path, presets: Mapping[str, Path] | None = None, mode: str | None = None) -> Warding:
    """`given` is a file, one of the presets, or `GAME/PRESET`, with `:MODE` after it if wanted. Raises `BadInput`."""
    name = str(given).strip()
    before, _, suffix = name.rpartition(":")
    if len(before) > 1 and suffix.strip().isalpha() and not Path(name).is_file():
        name, mode = before.strip(), mode or suffix
    if mode is not None and mode.strip().lower() not in MODES:
        raise BadInput(unknown("mode", mode, MODES))
    path = _find(name, presets or {})
    text = read_text(path, "ruleset", SIZE_LIMIT)
    try:
        rules = read_rules(text)
    except BadInput as error:
        raise BadInput(f"The rules in {name} cannot be used. {error}") from None
    chosen = cast(Mode, mode.strip().lower()) if mode else rules.mode
    return Warding(rules.name or path.stem, chosen, ruleset_hash(text), text, VERSION)


def _find(name: str, presets: Mapping[str, Path]) -> Path:
    path = user_path(name)
    if name.lower() in presets:
        return presets[name.lower()]
    if path.is_file() or path.suffix:
        return path
    from longgame.games import find_game, game_names

    game, _, preset = name.lower().partition("/")
    if game in game_names() and preset:
        presets, name = find_game(game).wardens, preset
    if name in presets:
        return presets[name]
    hint = unknown("preset", name, presets) if presets else "A game's preset is named GAME/PRESET."
    raise BadInput(f"There is no file of rules named {name}. {hint}")
