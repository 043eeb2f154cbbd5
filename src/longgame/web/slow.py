"""Makes the pages that take long in the background, and keeps each until what it rests on has changed."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field

PATIENCE_SECONDS = 5.0

_KEPT = 16


@dataclass
class _Page:
    stamp: object
    text: Future[str] = field(default_factory=Future)
    seen: bool = False


class SlowPages:
    def __init__(self) -> None:
        self._pages: dict[str, _Page] = {}
        self._asking = threading.Lock()
        self._making = threading.Lock()
        """One at a time, since each may hold a whole analysis in memory."""

    def get(self, address: str, stamp: object, make: Callable[[], str]) -> str | None:
        """None if it is not ready yet. Raises what `make` raised."""
        with self._asking:
            page = self._pages.pop(address, None)
            # A running study changes faster than its report is made, so each page is shown once before it is redone.
            if page is None or (page.seen and page.stamp != stamp):
                page = _Page(stamp)
                threading.Thread(target=self._make, args=[make, page.text], daemon=True).start()
            self._pages[address] = page
            if len(self._pages) > _KEPT:
                del self._pages[next(iter(self._pages))]
        if not wait([page.text], PATIENCE_SECONDS).done:
            return None
        page.seen = True
        return page.text.result()

    def _make(self, make: Callable[[], str], text: Future[str]) -> None:
        with self._making:
            try:
                text.set_result(make())
            except Exception as error:
                text.set_exception(error)
