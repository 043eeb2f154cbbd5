import json
import os
import shutil
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.web.server import Site
from tests.helpers import LONGGAME, run
from tests.web.helpers import client, running, until, with_no_desktop


@pytest.fixture(scope="module")
def web(site):
    with client(site) as opened:
        yield opened


@pytest.fixture
def folder(matches, tmp_path):
    shutil.copytree(matches / "brink", tmp_path / "served" / "brink")
    return tmp_path / "served"


def test_it_listens_on_loopback_alone(site):
    assert site.address.startswith("http://127.0.0.1:")
    assert site._listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["elsewhere.example", "127.0.0.1.elsewhere.example", "localhost:80@elsewhere", ""])
def test_another_host_name_is_refused(web, host):
    for path in ("/", "/api/replay/brink", "/longgame/match.js"):
        assert web.get(path, headers={"host": host}).status_code == 421


def test_only_its_own_origin_is_answered(web, site):
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1", f"{site.address}.example"):
        assert web.get("/api/replay/brink", headers={"origin": origin}).status_code == 403
    assert web.get("/api/replay/brink", headers={"origin": site.address}).status_code == 200
    assert web.get("/", headers={"host": "localhost:9000"}).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_nothing_outside_its_folder_is_served(folder, matches):
    outside = shutil.copytree(matches / "diplomacy", folder.parent / "outside")
    (folder / "link").symlink_to(outside)
    (folder / "hollow").mkdir()
    (folder / "hollow" / "record.jsonl").symlink_to(outside / "record.jsonl")
    names = ["link", "hollow", "%2e%2e/outside", "..%2foutside", "brink/%2e%2e/%2e%2e/outside", outside, "%00"]
    paths = [f"/api/replay/{name}" for name in names] + [f"/match/{name}/" for name in names]
    paths += ["/match/brink/record.jsonl/", "/brink/record.jsonl", "/longgame/%2e%2e/app.py"]
    paths += ["/stages/plain/__init__.py", "/stages/%2e%2e/static/dom.js", "/stages/os/stage.js"]
    with Site(folder) as site, client(site) as web:
        assert [path for path in paths if web.get(path).status_code != 404] == []
        assert "diplomacy" not in web.get("/").text


@pytest.mark.parametrize("query", ["after=-1", "after=x", "after=" + "9" * 5000, "after=²", "as=atlantis"])
def test_a_bad_query_is_told_why(web, query):
    answer = web.get(f"/api/replay/brink?{query}")
    assert answer.status_code == 400
    assert answer.json()["error"].startswith(("after must be", "Unknown viewpoint"))


def test_a_page_gets_only_what_is_new_and_all_of_a_record_that_was_replaced(folder, matches):
    record = folder / "brink" / "record.jsonl"
    whole = record.read_bytes()
    record.write_bytes(whole[: len(whole) // 2])
    with Site(folder) as site, client(site) as web:

        def since(known):
            query = {"after": len(known["entries"]), "edition": known["edition"]}
            return web.get("/api/replay/brink", params=query).json()

        first = web.get("/api/replay/brink").json()
        assert (first["status"], since(first)["entries"]) == ("paused", [])
        record.write_bytes(whole)
        rest = since(first)
        assert first["entries"] + rest["entries"] == web.get("/api/replay/brink").json()["entries"]
        assert rest["status"] == "finished"

        record.write_bytes(b"")
        assert (
            since(first)
            == since(first)
            == {"error": f"The record in {record.parent} is empty, or was cut before the end of its opening."}
        )
        shutil.copy(matches / "diplomacy" / "record.jsonl", record)
        other = since(first)
        assert (other["game"], other["after"], other["entries"][0]["id"]) == ("diplomacy", 0, 1)


def test_a_damaged_record_plays_up_to_the_damage_and_says_so(folder):
    record = folder / "brink" / "record.jsonl"
    lines = record.read_bytes().splitlines(keepends=True)
    lines[99] = lines[99].replace(b'"kind"', b'"kind" ')
    record.write_bytes(b"".join(lines))
    for name, content in {"empty": b"", "noise": b"\xff\x00{\n" * 9, "other": b'{"kind":"start"}\n'}.items():
        (folder / name).mkdir()
        (folder / name / "record.jsonl").write_bytes(content)
    with Site(folder) as site, client(site) as web:
        replay = web.get("/api/replay/brink").json()
        assert replay["damage"].startswith("Line 100 ")
        assert 50 < replay["entries"][-1]["id"] < 100
        assert web.get("/").text.count('data-status="unreadable"') == 3
        for name in ("empty", "noise", "other"):
            assert "record" in web.get(f"/api/replay/{name}").json()["error"]


def test_released_records_open_whole(request):
    folder = request.config.rootpath / "tests" / "record" / "format_1"
    with Site(folder) as site, client(site) as web:
        assert web.get("/").status_code == 200
        assert site.library.catalogue.matches
        for name, listing in site.library.catalogue.matches.items():
            match = longgame.load(listing.folder)
            assert (listing.status, listing.turn, listing.seats) == (match.status, match.turns, match.setup.seats)
            replay = web.get(f"/api/replay/{name}?as=all", headers={"authorization": f"Bearer {site.token}"}).json()
            kinds = [json.loads(line)["kind"] for line in (listing.folder / "record.jsonl").read_bytes().splitlines()]
            assert [entry["kind"] for entry in replay["entries"]] == [k for k in kinds if k not in ("sent", "snapshot")]


def test_one_match_can_be_served_by_its_folder_or_its_record(folder):
    for path in (folder / "brink", folder / "brink" / "record.jsonl"):
        with Site(path) as site, client(site) as web:
            assert web.get("/api/replay/brink").json()["game"] == "brink"


def test_a_port_in_use_and_a_missing_folder_are_named(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BadInput, match="Cannot listen"):
        Site(folder, taken.getsockname()[1])
    refused = run("serve", folder / "nowhere", "--no-open")
    assert refused.returncode == 2
    assert "nowhere is not a folder" in refused.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_the_command_serves_until_it_is_stopped(folder):
    with running("serve", folder, "--port", 0, "--no-open") as (process, address):
        assert "/match/brink/" in httpx2.get(address, trust_env=False, timeout=60).text
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_at_a_terminal_the_demo_ends_in_the_site(tmp_path):
    import pty

    opened = tmp_path / "opened"
    browser = f"{sys.executable} -c \"import sys; print(sys.argv[1], file=open('{opened}', 'w'))\" %s"
    screen, terminal = pty.openpty()
    command = [*LONGGAME, "demo", "--out", tmp_path / "demo"]
    with subprocess.Popen(command, stdout=terminal, env=with_no_desktop() | {"BROWSER": browser}) as demo:
        try:
            os.close(terminal)
            shown = b""
            while b"Serving" not in shown[-2000:]:
                shown += os.read(screen, 1000)
            address = until(lambda: opened.exists() and opened.read_text().strip())
            listed = httpx2.get(address, trust_env=False, timeout=60).text
            assert all(f'data-game="{game}"' in listed for game in ("brink", "civ", "diplomacy"))
            demo.send_signal(signal.SIGINT)
            assert demo.wait() == 0
        finally:
            demo.kill()
            os.close(screen)
