"""Who speaks in which of Piper's voices, and getting those voices."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx2

from longgame.core.errors import BadInput, unknown
from longgame.core.paths import user_path
from longgame.core.text import slug
from longgame.record.commentary import COMMENTATOR
from longgame.web.video.programs import voice_folder

DEALER = "dealer"
HUB = "https://huggingface.co/rhasspy/piper-voices/resolve/main"

_MAN, _WOMAN = "en_US-john-medium", "en_US-ljspeech-medium"
_USUAL = {DEALER: (_MAN, 0.93), COMMENTATOR: (_WOMAN, 1.0)}
_SEATS = [
    (_WOMAN, 0.9),
    (_MAN, 1.06),
    (_WOMAN, 1.1),
    (_MAN, 0.85),
    (_WOMAN, 0.82),
    (_MAN, 1.16),
    (_WOMAN, 1.19),
    (_MAN, 1.0),
]
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_PITCHED = re.compile(r"(.+):(\d*\.?\d+)")


class Voice(NamedTuple):
    """`pitch` multiplies every frequency. A `flat` voice has next to no expression."""

    model: Path
    pitch: float
    flat: bool


class Cast:
    """Fetches every voice at once, and so none in the middle of a show. Raises `BadInput`."""

    def __init__(self, chosen: Mapping[str, str], roles: Collection[str], tell: Callable[[str], None]) -> None:
        self._chosen = {slug(speaker): _read_choice(choice) for speaker, choice in chosen.items()}
        for speaker in self._chosen:
            if speaker not in (*_USUAL, *roles):
                raise BadInput(unknown("speaker", speaker, [*_USUAL, *roles]))
        names = [*(name for name, _ in self._chosen.values()), _MAN, _WOMAN]
        self._models = {name: find_model(name, tell) for name in names}

    def voice(self, speaker: str, roles: Sequence[str]) -> Voice:
        seat = roles.index(speaker) if speaker in roles else -1
        name, pitch = self._chosen.get(speaker) or _USUAL.get(speaker) or _SEATS[seat % len(_SEATS)]
        return Voice(self._models[name], pitch, flat=speaker == DEALER)


def _read_choice(choice: str) -> tuple[str, float]:
    name, pitch = (found[1], float(found[2])) if (found := _PITCHED.fullmatch(choice)) else (choice, 1.0)
    if not 0.5 <= pitch <= 2:
        raise BadInput("A voice's pitch is a number from 0.5 to 2.")
    return name, pitch


def find_model(name: str, tell: Callable[[str], None]) -> Path:
    """A file of the user's, or a published voice, which is downloaded the first time."""
    published = _NAME.fullmatch(name)
    model = voice_folder() / f"{name}.onnx" if published else user_path(name)
    files = [model.with_name(f"{model.name}.json"), model] if model.name else [model]
    if all(map(Path.is_file, files)):
        return model.resolve()
    if not published:
        raise BadInput(
            f"{name} is no voice. Name one of Piper's, such as {_MAN}, or an .onnx file beside its .onnx.json."
        )
    tell(f"Downloading the voice {name} into {model.parent}.")
    place, language, speaker, quality = published.groups()
    for file in files:
        _download(f"{HUB}/{language}/{place}/{speaker}/{quality}/{file.name}", file)
    return model.resolve()


def _download(address: str, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            with (
                httpx2.stream("GET", address, follow_redirects=True, timeout=120) as response,
                draft.open("wb") as file,
            ):
                file.writelines(response.raise_for_status().iter_bytes())
            draft.replace(path)
    except (httpx2.HTTPError, OSError) as error:
        cause = f"HTTP {error.response.status_code}" if isinstance(error, httpx2.HTTPStatusError) else error
        raise BadInput(
            f"Cannot download {address} ({cause}). "
            f"Check the voice's name, put the file in {path.parent}, or use --silent."
        ) from None
