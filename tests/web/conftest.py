"""One Chromium for the run, and a site over a short bot match of each game."""

from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

import longgame
from longgame.web.server import Site
from longgame.web.video.programs import CHROMIUM_FLAGS, find_chromium
from tests.web.helpers import PATIENCE_MS, needed, ready, running

MATCHES = {
    "brink": (["bot:hawk", "bot:dove", "bot:liar", "bot", "bot:random"], {"incidents": 6}),
    "diplomacy": (["bot", "bot", "bot:liar", "bot", "bot:liar", "bot", "bot"], {"years": 4}),
    "civ": ([], {"scenario": "cry_havoc", "turns": 25}),
}


@pytest.fixture(scope="session")
def matches(tmp_path_factory):
    """A folder with a finished match under each game's name. Tests copy what they would change."""
    folder = tmp_path_factory.mktemp("matches")
    for game, (seats, settings) in MATCHES.items():
        longgame.play(game, seats, seed=3, settings=settings, out=folder / game)
    return folder


@pytest.fixture(scope="session")
def site(matches):
    with Site(matches) as served:
        yield served


# Playwright keeps an event loop running in this thread, under which other packages' tests could not start theirs.
@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    program = needed(find_chromium)
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader", *CHROMIUM_FLAGS]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@contextmanager
def visiting(browser, request):
    contexts, errors = [], []

    def open_page(address, **options):
        if address.startswith("/"):
            address = request.getfixturevalue("site").address + address
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        own = ("/".join(address.split("/")[:3]), "data:", "blob:")
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        page.on("request", lambda asked: asked.url.startswith(own) or errors.append(f"asked for {asked.url}"))
        page.goto(address)
        ready(page, errors)
        return page

    open_page.errors = errors
    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def visit(browser, request):
    """`visit(address, **options of a browser context)` gives the page once it is ready. A path is one of `site`.

    The test fails if a page logs an error or asks for anything that is not its own site's.
    """
    with visiting(browser, request) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def kept_open(browser, site, request):
    with visiting(browser, request) as open_page:
        yield cache(open_page), open_page.errors


@pytest.fixture
def revisit(kept_open):
    """The same, with one page for all of a module's tests that only draw scenes in it. Opening one costs a second."""
    open_page, errors = kept_open
    yield open_page
    logged, errors[:] = [*errors], []
    assert not logged


@pytest.fixture
def seated(visit, tmp_path):
    """`seated(game, role, *more arguments of play)` starts a match in `tmp_path / "match"` with a person in that role.

    It gives the seat's page and the match's process.
    """
    with ExitStack() as stack:

        def sit(game, role, *arguments, **options):
            command = ["play", game, "--seat", f"{role}=human", "--browser", "--out", tmp_path / "match", *arguments]
            process, address = stack.enter_context(running(*command))
            # Drawing in software is what these tests cost, so rivals' moves are played at top speed.
            page = visit(f"{address}&speed=64&crt=0", **options)
            # Left open, the page would log that its server has gone.
            stack.callback(page.close)
            return page, process

        yield sit
