"""The matches of a stream, and how far each has been shown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from longgame.record.reading import RECORD
from longgame.record.writing import is_being_played
from longgame.web.listing import Listing
from longgame.web.server import Site


@dataclass
class Showing:
    listing: Listing
    address: str
    viewpoint: str = ""
    """Fixed at the first look, since `shown` counts that viewpoint's entries."""
    shown: int = -1
    """The last beat that went out."""
    done: bool = False
    failures: int = 0
    stamp: tuple[int, bool] | None = None

    def has_changed(self) -> bool:
        """Since this was last asked."""
        before, folder = self.stamp, self.listing.folder
        with suppress(OSError):
            self.stamp = (folder / RECORD).stat().st_size, is_being_played(folder)
            return self.stamp != before
        return True


class Playlist:
    """Each site serves a match, or a folder of them. A folder's are shown oldest first, and new ones join the end."""

    def __init__(self, sites: Sequence[Site]) -> None:
        self._sites = sites
        self._showings: dict[str, Showing] = {}

    def to_show(self) -> list[Showing]:
        for site in self._sites:
            catalogue = site.library.catalogue
            catalogue.scan()
            for listing in sorted(catalogue.matches.values(), key=lambda listing: listing.changed):
                address = site.match_address(listing.name)
                showing = self._showings.setdefault(address, Showing(listing, address))
                showing.listing = listing
                # A match that was shown up to its pause may have been resumed.
                showing.done &= listing.status != "live" or showing.failures > 0
        return [showing for showing in self._showings.values() if not showing.done]

    def rewind(self) -> bool:
        """Start again. Returns whether anything was shown this time round."""
        shown = any(showing.shown >= 0 for showing in self._showings.values())
        self._showings.clear()
        return shown
