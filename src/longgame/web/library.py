"""Opens a folder's matches for those who ask, as far as each may see."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from longgame.core.errors import BadInput, unknown
from longgame.web.catalogue import Catalogue
from longgame.web.listing import Listing
from longgame.web.recording import Recording
from longgame.web.secrecy import keeps_secrets, kept_back
from longgame.web.sight import ALL, PUBLIC, Sight

_OPEN_AT_ONCE = 8
_RESCAN_SECONDS = 2.0


class Missing(BadInput):
    """The folder has no such match or study."""


class Secret(BadInput):
    """It takes a token that was not given."""


@dataclass(frozen=True)
class Key:
    """A site's one token. It is the host's and opens everything, or with `role` it opens that seat's viewpoint."""

    role: str | None = None
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)

    def fits(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())


class _Opened:
    def __init__(self, folder: Path) -> None:
        self.recording = Recording(folder)
        self.sights: dict[tuple[str, bool], Sight] = {}
        self.lock = threading.Lock()


class Library:
    def __init__(self, root: Path, key: Key) -> None:
        self.catalogue = Catalogue(root)
        self.key = key
        self._open = lru_cache(_OPEN_AT_ONCE)(_Opened)

    def listing(self, name: str) -> Listing:
        catalogue = self.catalogue
        catalogue.scan(unless_within=_RESCAN_SECONDS if name in catalogue.matches else 0)
        if listing := catalogue.matches.get(name):
            return listing
        raise Missing("There is no such match in this folder.")

    @contextmanager
    def sight(self, name: str, viewpoint: str, token: str) -> Iterator[tuple[Sight, list[str]]]:
        """The match from a viewpoint, or from its usual one, and all the viewpoints that the token allows."""
        listing = self.listing(name)
        sealed = kept_back(self.catalogue.matches.values()).get(name, False)
        holds_key, seat = self.key.fits(token), self.key.role
        is_host = holds_key and seat is None
        if sealed and not is_host:
            raise Secret("This match has the same deal as one that a person or an outside program is playing.")

        opened = self._open(listing.folder)
        with opened.lock:
            recording = opened.recording
            recording.refresh()
            match = recording.match
            has_secrets = sealed or seat is not None or keeps_secrets(match)
            guarded = has_secrets and not is_host
            allowed = every = [ALL, PUBLIC, *match.setup.seats]
            if guarded:
                allowed = [seat, PUBLIC] if seat and holds_key else [PUBLIC]
            # The host may be the person who plays, so even the host sees a secret only by asking.
            viewpoint = viewpoint or (PUBLIC if has_secrets and is_host else allowed[0])
            if viewpoint not in every:
                raise BadInput(unknown("viewpoint", viewpoint, every))
            if viewpoint not in allowed:
                raise Secret("A person or an outside program holds a seat, so this viewpoint needs the host's token.")
            if (viewpoint, guarded) not in opened.sights:
                opened.sights[viewpoint, guarded] = Sight(recording, viewpoint, guarded)
            yield opened.sights[viewpoint, guarded], allowed
