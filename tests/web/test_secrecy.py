"""Whoever holds a seat from outside can reach the site too, and must learn nothing there."""

import shutil

import pytest

import longgame
from longgame.record.entries import known_to
from longgame.web.server import Site
from tests.web.helpers import SEED, client, packets, paused


@pytest.fixture
def web(tmp_path):
    paused(tmp_path / "held")
    with Site(tmp_path) as site, client(site) as opened:
        opened.host = {"headers": {"authorization": f"Bearer {site.token}"}}
        yield opened


@pytest.mark.parametrize("player", ["human", "mcp", "cmd:agent"])
def test_secrets_need_the_hosts_token_even_in_a_pause(tmp_path, player):
    paused(tmp_path / "held", player)
    with Site(tmp_path) as site, client(site) as web:
        for path in ("replay/held?as=all", "replay/held?as=asia", "texts/held?as=all", "moments/held"):
            assert web.get(f"/api/{path}").status_code == 403
            assert web.get(f"/api/{path}", headers={"authorization": "Bearer guess"}).status_code == 403
            assert web.get(f"/api/{path}", headers={"authorization": f"Bearer {site.token}"}).status_code == 200


def test_the_public_sees_no_card_name_seed_or_gap(web):
    for path in ("/", "/match/held/", "/api/replay/held", "/api/texts/held", "/leaderboard"):
        text = web.get(path).text
        assert not [secret for secret in ("bot:liar", str(SEED), '"dealt"', '"shuffled"') if secret in text]
    replay = web.get("/api/replay/held").json()
    entries = replay["entries"]
    assert [entry["id"] for entry in entries] == list(range(1, len(entries) + 1))
    assert {entry["audience"] for entry in entries if entry["kind"] == "happened"} == {"all"}
    assert not [entry for entry in entries if "role" in entry]
    boards = [entry["board"] for entry in entries if entry["kind"] == "frame"]
    assert not [nation for board in boards for nation in board.get("nations", {}).values() if nation.get("hand")]


def test_even_the_host_sees_secrets_only_by_asking(web):
    replay = web.get("/api/replay/held", **web.host).json()
    assert (replay["viewpoint"], replay["viewpoints"][0]) == ("public", "all")


def test_a_finished_fork_would_give_the_cards_away_so_it_is_sealed(web, tmp_path):
    longgame.fork(tmp_path / "held", 1, ["asia=bot"], out=tmp_path / "ahead")
    longgame.play("brink", seed=SEED + 1, settings={"incidents": 1}, out=tmp_path / "unrelated")
    assert web.get("/api/replay/ahead?as=public").status_code == 403
    assert web.get("/api/replay/ahead?as=all", **web.host).status_code == 200
    assert web.get("/api/replay/unrelated?as=all").status_code == 200
    assert "bot:liar" not in web.get("/").text

    shutil.rmtree(tmp_path / "held")
    assert "bot:liar" in web.get("/").text
    assert web.get("/api/replay/ahead?as=all").status_code == 200


def test_an_exported_file_keeps_the_secrets_too(tmp_path):
    file = longgame.export_match(paused(tmp_path / "held").path, "html", tmp_path / "held.html")
    packed = packets(file)
    assert list(packed) == ["replay-public"]
    assert "bot:liar" not in str(packed)


def test_a_seats_viewpoint_has_just_what_it_knew(site, matches):
    match = longgame.load(matches / "diplomacy")
    known = [line for line, entry in enumerate(match.entries(), 1) if known_to(entry, "france")]
    with client(site) as web:
        entries = web.get("/api/replay/diplomacy?as=france").json()["entries"]
        texts = web.get("/api/texts/diplomacy?as=france&chunk=0").json()
    assert [entry["id"] for entry in entries if entry["kind"] not in ("start", "frame", "end")] == known
    assert texts
    assert set(map(int, texts)) <= set(known)
