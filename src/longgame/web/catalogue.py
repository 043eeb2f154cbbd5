"""The matches and studies under a folder. A request names one of these, and never a path."""

import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.text import printable
from longgame.record.reading import RECORD
from longgame.record.writing import is_being_played
from longgame.study.journal import JOURNAL
from longgame.web.listing import Listing, read_listing

DEPTH = 5
"""How many folders down a match may lie."""


class Catalogue:
    def __init__(self, root: Path) -> None:
        folder = user_path(root.parent if root.name == RECORD else root)
        if not folder.is_dir():
            raise BadInput(f"{root} is not a folder. Name one with matches in it, or make some with `longgame demo`.")
        self.root = folder.resolve()
        self.own_name = printable(self.root.name) or "match"
        """That of the folder itself, which may be a match or a study."""
        self.matches: dict[str, Listing] = {}
        """By name: the live ones first, and then the latest."""
        self.studies: dict[str, Path] = {}
        self._read: dict[tuple[str, int, int], Listing] = {}
        self._scanned = float("-inf")
        self._scanning = threading.Lock()

    def scan(self, unless_within: float = 0) -> None:
        """Look again, unless that was done in the last so many seconds."""
        with self._scanning:
            if time.monotonic() - self._scanned < unless_within:
                return
            read, listings, studies = {}, [], {}
            for name, folder, files in self._walk(self.root, ()):
                if JOURNAL in files:
                    studies[name] = folder
                if stat := files.get(RECORD):
                    key = (name, stat.st_size, stat.st_mtime_ns)
                    listing = read[key] = self._read.get(key) or read_listing(name, folder, stat.st_mtime)
                    is_live = listing.status == "paused" and is_being_played(folder)
                    listings.append(replace(listing, status="live", reason="") if is_live else listing)
            listings.sort(key=lambda listing: (listing.status != "live", -listing.changed, listing.name))
            self.matches = {listing.name: listing for listing in listings}
            self.studies, self._read, self._scanned = dict(sorted(studies.items())), read, time.monotonic()

    def beneath(self, folder: Path) -> list[Listing]:
        return [listing for listing in self.matches.values() if folder in listing.folder.parents]

    def _walk(self, folder: Path, way: tuple[str, ...]) -> Iterator[tuple[str, Path, dict[str, os.stat_result]]]:
        """Each folder's name, path, and record or journal. No link is followed, since it may lead outside."""
        try:
            with os.scandir(folder) as found:
                items = [item for item in found if not item.name.startswith(".") and not item.is_symlink()]
            files = {item.name: item.stat() for item in items if item.name in (RECORD, JOURNAL) and item.is_file()}
            inner = [item.name for item in items if item.is_dir() and not _is_junction(item)]
        except OSError:
            return
        yield printable("/".join(way)) or self.own_name, folder, files
        if RECORD not in files and len(way) < DEPTH:
            for name in inner:
                yield from self._walk(folder / name, (*way, name))


def _is_junction(item: os.DirEntry[str]) -> bool:
    """Windows's other kind of link."""
    return os.name == "nt" and Path(item.path).resolve() != Path(item.path)
