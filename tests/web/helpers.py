"""What the site's tests share."""

import gzip
import json
import os
import re
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager

import httpx2
import pytest

import longgame
from longgame.core.errors import BadInput, Paused
from longgame.players.seat import Player
from tests.helpers import LONGGAME

PATIENCE_MS = 60_000
SEED = 7_654_321_987


def needed(find):
    """What `find` gives. A test that lacks a program is skipped, but never in CI."""
    try:
        return find()
    except BadInput as missing:
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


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


def with_no_desktop():
    return {name: value for name, value in os.environ.items() if name not in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")}


@contextmanager
def running(*arguments, **options):
    """A `longgame` command's process, and the first address with a token that it prints."""
    options = {"stdin": subprocess.DEVNULL, "env": with_no_desktop()} | options
    command = [*LONGGAME, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            addresses = (re.search(r"http://\S+token=\S+", line) for line in process.stdout)
            yield process, next(filter(None, addresses))[0]
        finally:
            process.kill()


def client(site):
    return httpx2.Client(base_url=site.address, trust_env=False, timeout=PATIENCE_MS / 1000)


def packets(file):
    """What an exported match has packed inside it."""
    found = re.findall(r'<script type="text/plain" id="(.*?)">(.*?)</script>', file.read_text(encoding="utf-8"))
    return {name: json.loads(gzip.decompress(b64decode(packet))) for name, packet in found}


class Leaver(Player):
    async def decide(self):
        if self.seat.memory.decisions == 3:
            raise Paused("The key of bot:liar was refused.")
        self.seat.fall_back()


def paused(out, player="human"):
    """A match of Brink that an outside player has left in the middle."""
    seats = [f"asia={player}", "europe=bot:liar"]
    return longgame.play("brink", seats, seed=SEED, out=out, guests={"asia": Leaver})
