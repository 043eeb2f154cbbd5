"""Where a stream goes. Its key is kept out of messages, and out of ffmpeg's arguments, which other users can list."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from longgame.core.errors import BadInput
from longgame.models.access import BLOT
from longgame.web.video.programs import STREAM_KEY

_FORM = f"Give --to rtmp://HOST/APP with the key in {STREAM_KEY}, or --to rtmp://HOST/APP/KEY. rtmps:// works too."
_VISIBLE = re.compile(r"[!-~]{1,900}")


class Destination:
    """Raises `BadInput`, which repeats no part of the address."""

    def __init__(self, address: str) -> None:
        address, key = address.strip(), os.environ.get(STREAM_KEY, "").strip().strip("\"'")
        try:
            parts = urlsplit(address)
            _ = parts.port
        except ValueError:
            raise BadInput(f"That is not an RTMP address. {_FORM}") from None
        if parts.scheme not in ("rtmp", "rtmps") or not parts.hostname or not _VISIBLE.fullmatch(address):
            raise BadInput(f"That is not an RTMP address. {_FORM}")
        if "@" in parts.netloc:
            raise BadInput(f"A user name and password in the address are not supported. {_FORM}")

        app = parts.path.strip("/")
        query = f"?{parts.query}" if parts.query else ""
        if key:
            app = app.removesuffix(f"/{key}") + query
        else:
            app, _, key = app.rpartition("/")
            key += query
        if not (app and _VISIBLE.fullmatch(key)):
            raise BadInput(f"The address has no app or no key, or the key has a space in it. {_FORM}")
        self.server = f"{parts.scheme}://{parts.netloc}"
        """All that may be shown."""
        self._app, self._key = app, key

    def blot(self, text: str) -> str:
        """A server's refusal may quote the key, or a part of it. The app is left out too, in case it is the key."""
        pieces = {self._key, self._app, *re.split("[?&=/]", f"{self._key}/{self._app}")}
        secrets = sorted((piece for piece in pieces if piece == self._key or len(piece) > 5), key=len, reverse=True)
        return re.sub("|".join(map(re.escape, secrets)), BLOT, text)

    @contextmanager
    def arguments(self) -> Iterator[tuple[list[str], Path]]:
        """ffmpeg's output, and the private file that it reads the key from as it starts. Remove that once it has."""
        with TemporaryDirectory(prefix="longgame-") as folder:
            preset = Path(folder, "stream.ffpreset")
            preset.write_text(f"rtmp_app={self._app}\nrtmp_playpath={self._key}\n", encoding="ascii")
            yield ["-fpre", str(preset), "-flvflags", "no_duration_filesize", "-f", "flv", self.server], preset
