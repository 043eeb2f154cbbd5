"""What the site's tests share."""

import time

PATIENCE_MS = 60_000


def until(condition, errors=()):
    """Wait for something on a page, and give up at once if the page has logged an error."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (value := condition()):
        assert not errors
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def ready(page, errors=()):
    until(lambda: not page.locator("body.match:not([data-ready])").count(), errors)
