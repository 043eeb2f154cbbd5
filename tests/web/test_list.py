import shutil
from contextlib import closing

import pytest

import longgame
from longgame.record.writing import RecordWriter
from longgame.web.catalogue import Catalogue
from longgame.web.server import Site


def scanned(folder):
    catalogue = Catalogue(folder)
    catalogue.scan()
    return catalogue.matches


def cut_short(source, folder):
    record = shutil.copytree(source, folder) / "record.jsonl"
    record.write_bytes(record.read_bytes()[: record.stat().st_size // 2])
    return folder


@pytest.mark.parametrize("with_opening", [True, False])
def test_a_fork_is_listed_with_its_own_players(matches, tmp_path, with_opening):
    fork = longgame.fork(matches / "brink", 3, ["asia=bot:hawk"], out=tmp_path / "a" / "b")
    if not with_opening:
        (fork.path / ".opening").unlink()
    listing = scanned(tmp_path)["a/b"]
    assert (listing.origin, listing.seats, listing.standings) == ("fork", fork.setup.seats, fork.standings)


def test_a_record_that_an_editor_saved_is_listed_the_same(matches, tmp_path):
    record = shutil.copytree(matches / "brink", tmp_path / "brink") / "record.jsonl"
    record.write_bytes(b"\xef\xbb\xbf" + record.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert scanned(tmp_path)["brink"].standings == longgame.load(matches / "brink").standings


def test_a_match_is_live_only_while_its_process_holds_it(matches, tmp_path):
    folder = cut_short(matches / "brink", tmp_path / "old")
    shutil.copytree(matches / "civ", tmp_path / "new", copy_function=shutil.copy)
    with closing(RecordWriter(folder)):
        assert [(name, each.status) for name, each in scanned(tmp_path).items()] == [
            ("old", "live"),
            ("new", "finished"),
        ]
    listing = scanned(tmp_path)["old"]
    assert (listing.status, listing.turn) == ("paused", longgame.load(folder).turns)


def test_the_list_filters_and_leads_to_a_match(visit, matches, tmp_path):
    shutil.copytree(matches, tmp_path, dirs_exist_ok=True)
    cut_short(matches / "brink", tmp_path / "odd name #1?")
    with Site(tmp_path) as site:
        page = visit(f"{site.address}/?game=brink")

        def shown():
            return sorted(page.locator("#matches li:not([hidden]) .which small").all_text_contents())

        assert shown() == ["brink", "odd name #1?"]
        page.get_by_label("Game", exact=True).select_option("")
        page.get_by_label("Player").select_option("bot:liar")
        page.get_by_label("Status").select_option("finished")
        assert shown() == ["brink", "diplomacy"]
        assert page.locator("#count").inner_text() == "2 of 4 matches"
        page.get_by_label("Search").fill("odd")
        assert page.locator("#none").is_visible()
        page.get_by_label("Status").select_option("")
        page.get_by_role("link", name="odd name").click()
        page.locator("#status", has_text="paused").wait_for()
        page.close()


def test_the_list_goes_on_refreshing_after_a_poll_fails(visit, tmp_path):
    longgame.play("brink", settings={"incidents": 1}, out=tmp_path / "first")
    with Site(tmp_path) as site:
        page = visit(site.address)
        page.route("**/api/stamp", lambda route: route.fulfill(body="Not what the site would say."), times=1)
        page.wait_for_event("requestfinished", lambda request: request.url.endswith("/api/stamp"))
        shutil.copytree(tmp_path / "first", tmp_path / "second")
        page.locator("#count", has_text="2 matches").wait_for()
        page.close()
