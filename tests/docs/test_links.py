"""Whatever a page points to is there."""

import re
import subprocess

import pytest

from longgame.core.release import RELEASE
from tests.docs.pages import PAGES, ROOT, find_command, prose

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
README = ROOT / "README.md"
NOT_FILES = {"scripts/analyze.py", "longgame/dom.js", "stages/GAME/map.js"}
"""One of CivBench's, and names that a page's import map resolves."""


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(text):
    return [link for link in re.findall(r"\]\((\S+?)\)", text) if "://" not in link]


def section(page, heading):
    return prose(page).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


@pytest.fixture(scope="module")
def files():
    listed = subprocess.run(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, capture_output=True, check=True)
    return ["/" + name for name in listed.stdout.decode().splitlines()]


@each_page
def test_no_link_is_dead(page):
    def is_dead(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert not list(filter(is_dead, links(prose(page))))


@each_page
def test_the_source_files_that_it_names_exist(page, files):
    """Data files count only with a folder, since a bare name may be the reader's own file."""
    text = prose(page)
    named = re.findall(r"`(?:python )?([\w/.-]+\.(?:py|pxd|js|ts|css)|[\w-]+/[\w/-]+\.(?:toml|md))[` ]", text)
    named += [module.replace(".", "/") for module in re.findall(r"`python -m ((?:benchmarks|tests)[\w.]+)", text)]
    endings = {name: (f"/{name}", f"/{name}.py", f"/{name}/__main__.py") for name in named if name not in NOT_FILES}
    assert not [name for name in endings if not any(file.endswith(endings[name]) for file in files)]


@each_page
def test_the_commands_and_options_that_it_names_exist(page):
    for mention in re.findall(r"`longgame ([^`]*[^` ])`", prose(page)):
        command, rest = find_command(mention.partition(" -- ")[0].split())
        options = {"--help", *(name for option in command.params for name in [*option.opts, *option.secondary_opts])}
        assert {word for word in rest if word.startswith("--")} <= options, mention


def test_the_readme_lists_every_page():
    assert {ROOT / link for link in links(section(README, "Manual"))} >= set(PAGES) - {README}


def test_the_readmes_figures_are_those_of_the_benchmarks():
    def numbers(text):
        return set(re.findall(r"\d+(?:[.,]\d+)*", text))

    headlines = numbers(section(README, "Figures"))
    assert headlines and not headlines - numbers(prose(ROOT / "docs" / "benchmarks.md"))


def test_the_changelog_has_this_release():
    assert section(ROOT / "CHANGELOG.md", RELEASE)
