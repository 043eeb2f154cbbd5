import shutil
import threading

import pytest

import longgame
from longgame.analysis import examine
from longgame.core.errors import BadInput
from longgame.web import slow
from longgame.web.names import shown_name
from longgame.web.server import Site
from tests.helpers import run
from tests.web.helpers import client, paused, until

STUDY = """
name = "Hawks <b>and</b> doves"
game = "brink"
players = ["bot:hawk", "bot:dove", "bot"]
seeds = 4
seed = 1

[settings]
incidents = 2
nations = 3
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("results")
    plan = tmp_path_factory.mktemp("plan") / "study.toml"
    plan.write_text(STUDY)
    done = run("study", plan, "--out", root / "first")
    assert done.returncode == 0, done.stderr
    return root


def heading(page, text):
    page.locator("h1", has_text=text).wait_for()


@pytest.mark.parametrize("exported", [False, True])
def test_the_leaderboard_and_a_studys_report(visit, folder, tmp_path, exported):
    (board,) = longgame.report(folder).leaderboards
    with Site(folder) as site:
        home = site.address
        if exported:
            home = (longgame.export_match(folder, "site", tmp_path / "public") / "index.html").as_uri()
        page = visit(home, viewport={"width": 390, "height": 844})
        page.get_by_role("link", name="Leaderboard").click()
        heading(page, "Leaderboard")
        assert page.locator(".rating b").all_inner_texts() == [f"{each.rating:.0f}" for each in board.ratings]
        assert page.locator(".interval").count() == 2
        assert page.locator(".stars figcaption").all_inner_texts() == [each.name for each in board.ratings]
        assert page.locator(".stars circle").count() == sum(len(each.profile) for each in board.ratings)
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        page.get_by_role("link", name="Studies").click()
        page.get_by_text("12 of 12 matches finished").wait_for()
        page.get_by_role("link", name="Report").click()
        heading(page, "Hawks <b>and</b> doves")
        assert page.locator(".report svg").count()

        page.get_by_role("link", name="Matches").first.click()
        page.locator("#matches a").first.click()
        page.locator("body[data-ready]").wait_for()
        if not exported:
            page.get_by_role("link", name="Analysis").click()
            page.locator(".report svg").first.wait_for()
            assert str(folder) not in page.content()
            page.get_by_role("link", name="Watch the replay").click()
            page.locator("body[data-ready]").wait_for()
        page.close()


def test_a_finding_of_a_report_leads_to_its_place_in_the_replay(site, matches):
    broken = next(each for each in examine(matches / "diplomacy").findings if each.kind == "promise_broken")
    with client(site) as web:
        page = until(lambda: "<table" in (text := web.get("/analysis/diplomacy/").text) and text)
    assert f'href="/match/diplomacy/?as=all#e={max(broken.at)}"' in page


def test_reports_on_a_match_with_secrets_need_the_token(visit, folder, tmp_path):
    shutil.copytree(folder / "first", tmp_path / "first")
    paused(tmp_path / "first" / "matches" / "held")
    with Site(tmp_path) as site, client(site) as web:
        for path in ("/study/first/", "/analysis/first/matches/held/"):
            assert web.get(path).status_code == web.get(f"{path}?token=guess").status_code == 403
        page = visit(f"{site.address}/studies?token={site.token}")
        page.get_by_role("link", name="Report").click()
        heading(page, "Hawks")
        assert "token" not in page.url
        assert ["403" in error for error in visit.errors] == [True]
        visit.errors.clear()


def test_an_exported_site_leaves_out_secrets_and_never_overwrites(matches, tmp_path, capsys):
    shutil.copytree(matches / "brink", tmp_path / "all" / "open")
    paused(tmp_path / "all" / "held")
    out = longgame.export_match(tmp_path / "all", "site", tmp_path / "public")
    assert "held is left out" in capsys.readouterr().err
    files = sorted(path.relative_to(out).as_posix() for path in out.rglob("*.*"))
    assert files == ["index.html", "leaderboard.html", "match/open.html", "studies.html"]
    assert "held" not in (out / "index.html").read_text(encoding="utf-8").partition("<main")[2]
    with pytest.raises(BadInput, match="exists already"):
        longgame.export_match(tmp_path / "all", "site", out)


def test_a_slow_page_is_made_once_and_shown_before_it_is_redone(monkeypatch):
    monkeypatch.setattr(slow, "PATIENCE_SECONDS", 0)
    pages, go_on = slow.SlowPages(), threading.Event()
    assert pages.get("/", 1, lambda: go_on.wait() and "first") is None
    go_on.set()
    assert until(lambda: pages.get("/", 2, lambda: "second")) == "first"
    assert until(lambda: pages.get("/", 2, lambda: "second")) == "second"
    assert pages.get("/", 2, lambda: "third") == "second"


@pytest.mark.parametrize(
    ("player", "shown"),
    [
        ("openai:gpt-5-mini", "openai:gpt-5-mini"),
        ("qwen3:8b@http://gpu.example:8000/v1 (effort low)", "qwen3:8b (effort low)"),
        ("cmd:/home/me/bin/agent --key abc", "cmd:agent"),
        (r"cmd:C:\Users\me\agent.exe -v", "cmd:agent.exe"),
        (r'cmd:"C:\Users\Ann Lee\agent.exe" -v', "cmd:agent.exe"),
        ("cmd:'/home/ann lee/my agent' -v", "cmd:my agent"),
        (r"cmd:/home/ann\ lee/agent -v", "cmd:agent"),
    ],
)
def test_a_name_keeps_the_hosts_business_back(player, shown):
    assert shown_name(player) == shown
