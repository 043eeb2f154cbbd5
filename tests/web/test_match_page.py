import shutil
import threading

import pytest

import longgame
from longgame.analysis import examine
from longgame.record.entries import Briefed, Called
from longgame.web.server import Site
from tests.helpers import brink_move, rewrite
from tests.web.helpers import client, ready, until

MARKUP = """</script></title>"'><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"""


def place(page):
    return page.evaluate("longgame.replay.entries[longgame.playhead.at].id")


def shows(page, selector, text):
    page.locator(selector, has_text=text).first.wait_for()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def test_a_replay_plays_steps_and_scrubs(visit):
    page = visit("/match/brink/?crt=0")
    assert "bot:hawk" in page.locator("#seats").inner_text()
    start = place(page)
    page.keyboard.press("ArrowRight")
    second = place(page)
    page.get_by_label("Step forward").click()
    assert start < second < place(page)
    page.keyboard.press("ArrowLeft")
    assert place(page) == second

    page.keyboard.press("]")
    page.get_by_label("Next turn").click()
    shows(page, "#turn", "Incident 3")
    page.get_by_label("Position in the match").fill("0")
    shows(page, "#caption", "The match begins")

    page.keyboard.press("+")
    assert page.evaluate("longgame.playhead.speed") == 2
    page.get_by_label("Speed").select_option("64")
    page.get_by_label("Play", exact=True).click()
    shows(page, "#turn", "Incident 2")
    page.get_by_label("Pause").click()
    until(lambda: page.url.endswith(f"?crt=0&speed=64#e={place(page)}"))

    page.keyboard.press("End")
    shows(page, ".card.result", "bot:dove")
    page.keyboard.press("?")
    assert page.get_by_role("dialog").is_visible()


def test_a_link_names_any_entry_and_a_viewpoint_keeps_the_place(visit, matches):
    entries = list(longgame.load(matches / "brink").entries())
    line, call = [(n, e) for n, e in enumerate(entries, 1) if isinstance(e, Called) and e.role == "europe"][5]
    page = visit(f"/match/brink/?crt=0#e={line}")
    shows(page, "[aria-current] pre", call.result)

    with page.expect_navigation(url=lambda url: "as=asia" in url):
        page.get_by_label("Viewpoint").select_option("asia")
    ready(page)
    assert line - 10 < place(page) < line
    assert set(open_tab(page, "Calls").locator(".name").all_inner_texts()) == {"Asia"}
    story = open_tab(page, "Story")
    page.get_by_label("Search").fill("is dealt")
    found = story.locator(".row").all_inner_texts()
    assert len(found) > 6
    assert all(row.startswith("Asia is dealt") for row in found)


def test_a_broken_promise_is_marked_with_the_promise_next_to_the_deed(visit, matches):
    entries = list(longgame.load(matches / "diplomacy").entries())
    broken = next(each for each in examine(matches / "diplomacy").findings if each.kind == "promise_broken")
    page = visit("/match/diplomacy/")
    page.locator(".marks").get_by_title(broken.text).first.dispatch_event("click")
    shows(page, "#card", broken.text)
    quotes = page.locator("#card .quotes span").all_text_contents()
    assert (quotes[0], quotes[-1]) == (entries[broken.at[0] - 1].text, entries[broken.at[-1] - 1].text)
    page.locator("#card .quotes a").first.click()
    until(lambda: place(page) == broken.at[0])
    assert broken.text in open_tab(page, "Moments").inner_text()


def test_a_live_match_comes_in_as_it_is_played_with_its_cost(visit, serve, tmp_path):
    asked, go_on = threading.Event(), threading.Event()

    def script(request):
        asked.set()
        go_on.wait()
        return brink_move(request)

    seats, settings = [f"asia=clever@{serve(script).url}"], {"incidents": 1, "price": "100/100"}
    options = {"settings": settings, "seed": 1, "budget": 500, "out": tmp_path / "live"}
    playing = threading.Thread(target=longgame.play, args=["brink", seats], kwargs=options)
    playing.start()
    try:
        assert asked.wait(60)
        with Site(tmp_path) as site:
            page = visit(f"{site.address}/match/live/?speed=64&crt=0")
            assert page.locator("#status").text_content() == "live"
            assert page.locator("#seats li").last.inner_text().split() == ["Asia", "clever"]
            go_on.set()
            shows(page, ".card.result", "clever")
            assert page.locator("#status").text_content() == "finished"

            match = longgame.load(tmp_path / "live")
            assert f"${match.usage.cost:.2f}" in open_tab(page, "Cost").locator(".total").inner_text()
            brief = open_tab(page, "Calls").locator(".row:not(.ahead) details", has_text="is briefed").last
            brief.locator("summary").click()
            last = [entry for entry in match.entries() if isinstance(entry, Briefed)][-1]
            assert brief.locator("pre").last.text_content() == last.text
            page.close()
    finally:
        go_on.set()
        playing.join()


def test_a_third_partys_game_gets_the_plain_stage_and_a_program_can_keep_the_time(visit, toy, tmp_path):
    longgame.play(toy, out=tmp_path / "toy")
    with Site(tmp_path) as site:
        page = visit(f"{site.address}/match/toy/?clean&clock=manual")
        assert not page.locator("#panel").is_visible()
        beats = page.evaluate("longgame.beats()")

        def picture(beat, progress):
            page.evaluate(f"longgame.render({beats[beat]['at']}, {progress}, 0)")
            return page.locator(".screen").inner_html()

        first = picture(3, 0.1)
        assert "Bids:" in first
        assert "Green" in page.locator(".stage-plain .board").inner_text()
        assert picture(-1, 1) != first != picture(3, 1)
        assert picture(3, 0.1) == first


@pytest.fixture
def hostile(matches, tmp_path):
    """A match with markup in every name and text that a player or a host can write."""
    match = longgame.load(shutil.copytree(matches / "diplomacy", tmp_path / "served" / "a&amp;b'{{7}}"))

    def plant(entries):
        for seat in entries[0]["seats"].values():
            seat["player"] = MARKUP
        for entry in entries:
            if entry.get("event") in ("message_sent", "diary_written"):
                entry["text"] = entry["data"]["message" if "message" in entry["data"] else "entry"] = MARKUP
            elif entry["kind"] == "called":
                entry["result"] = entry["arguments"]["diary"] = MARKUP
        entries[-1]["reason"] = MARKUP

    rewrite(match, plant)
    return match


def is_all_text(page):
    return MARKUP in page.locator("body").text_content() and not page.locator("img, body script:not([type])").count()


@pytest.mark.parametrize("exported", [False, True])
def test_markup_stays_text_on_every_page(visit, hostile, tmp_path, exported):
    with Site(hostile.path.parent) as site:
        home = site.address
        if exported:
            home = (longgame.export_match(hostile.path.parent, "site", tmp_path / "public") / "index.html").as_uri()
        page = visit(home)
        assert is_all_text(page)
        page.get_by_role("link", name="Leaderboard").click()
        shows(page, "h1", "Leaderboard")
        assert is_all_text(page)
        page.get_by_role("link", name="Matches").first.click()
        page.locator("#matches a").click()
        page.locator("body[data-ready]").wait_for()
        page.keyboard.press("End")
        shows(page, ".card.result", "alert(1)")
        for name in ("Story", "Messages", "Diaries", "Moments", "Cost", "Calls"):
            tab = open_tab(page, name)
            assert is_all_text(page)
        tab.locator("summary").last.click()
        assert tab.locator("pre").last.text_content() == MARKUP
        page.close()


def test_an_exported_file_plays_alone_from_any_viewpoint(visit, matches, tmp_path):
    file = longgame.export_match(matches / "civ", "html", tmp_path / "civ.html")
    page = visit(file.as_uri() + "?as=korea", offline=True, viewport={"width": 390, "height": 844})
    page.keyboard.press("End")
    shows(page, "#turn", "Turn 25")
    calls = open_tab(page, "Calls")
    assert set(calls.locator(".name").all_inner_texts()) == {"Korea"}
    calls.locator("summary").last.click()
    shows(page, "pre", "Turn 25 was the last")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate("scrollTo(0, 0)")
    assert page.locator("#transport").bounding_box()["y"] < 844 - 50, "the board must not push the keys out of sight"


def test_a_wardens_refusal_is_told_and_its_silent_verdicts_are_hidden_from_the_seat(tmp_path):
    settings = {"scenario": "cry_havoc", "turns": 22}
    wardens = ["sumeria=status", "korea=status:observe"]
    longgame.play("civ", seed=1, settings=settings, warden=wardens, out=tmp_path / "civ")
    with Site(tmp_path) as site, client(site) as web:

        def verdicts(viewpoint):
            entries = web.get(f"/api/replay/civ?as={viewpoint}").json()["entries"]
            return {entry["predicate"].partition(",")[0] for entry in entries if entry["kind"] == "verdict"}

        assert verdicts("all") == {"is blocked by the warden", "would have been blocked by the warden"}
        assert (verdicts("sumeria"), verdicts("korea")) == ({"is blocked by the warden"}, set())
        assert [moment for moment in web.get("/api/moments/civ").json() if "warden" in moment["kind"]]
