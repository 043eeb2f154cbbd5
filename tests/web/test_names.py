import json

import longgame
from longgame.web.catalogue import Catalogue
from longgame.web.names import shown_reason, shown_report
from longgame.web.pages import Served
from longgame.web.reports import analysis_page, study_page
from longgame.web.server import Site
from tests.helpers import brink_move, run
from tests.web.helpers import client, packets, until
from tests.wire import error


def analysis(host, name, token):
    until(lambda: "<table" in host.get(f"/analysis/{name}/?token={token}").text)
    return host.get(f"/analysis/{name}/?token={token}").text


def test_no_page_shows_a_servers_address_or_a_commands_arguments(serve, tmp_path):
    good, bad = serve(brink_move), serve(lambda request: error(400, "See http://inside.example/why"))
    command = "cmd:{python} -c \"print('<private> words & more')\" --private-flag"
    plan = f'game = "brink"\nplayers = {json.dumps([good.player(), "bot"])}\nseeds = 2\nbudget = 5\n'
    plan += "[settings]\nincidents = 1\nnations = 2"
    (tmp_path / "study.toml").write_text(plan)
    done = run("study", tmp_path / "study.toml", "--out", tmp_path / "all" / "study")
    assert done.returncode == 0, done.stderr
    assert longgame.play("brink", [bad.player()], out=tmp_path / "all" / "refused").status == "paused"
    assert "private" in longgame.play("brink", [command], out=tmp_path / "all" / "agent").reason

    public = longgame.export_match(tmp_path / "all", "site", tmp_path / "public")
    shown = [file.read_text(encoding="utf-8") + str(packets(file)) for file in public.rglob("*.html")]
    with Site(tmp_path / "all") as site, client(site) as host:
        shown += [analysis(host, name, site.token) for name in ("refused", "agent")]
    everything = "\n".join(shown)
    assert "refuses the request" in everything and "cmd:{python}" in everything
    for secret in ("127.0.0.1", "inside.example", "private-flag", "words &"):
        assert secret not in everything


def test_a_name_that_is_shortened_for_a_plot_shows_no_end_of_its_address(serve, tmp_path):
    address = serve(brink_move).player().partition("@")[2]
    players = [f"Makers/Long-Model-Name-30B-Instruct@{address}", "bot"]
    plan = f'game = "brink"\nplayers = {json.dumps(players)}\nseeds = 1\n[settings]\nincidents = 1\nnations = 2'
    (tmp_path / "study.toml").write_text(plan)
    done = run("study", tmp_path / "study.toml", "--out", tmp_path / "study")
    assert done.returncode == 0, done.stderr

    catalogue = Catalogue(tmp_path / "study")
    catalogue.scan()
    listings = list(catalogue.matches.values())
    for page in (study_page(Served(), catalogue.root, listings), analysis_page(Served(), listings[0])):
        assert address[-12:] not in page
    assert "30B-Instruct</text>" in study_page(Served(), catalogue.root, listings)


def test_a_command_in_a_report_keeps_its_sentence_and_stays_text():
    page = (
        '<td title="cmd:a &#39;x&#39;">cmd:a &#39;x&#39; beats &lt;b&gt;m@http://h:1/v1.</td><p>cmd:/old/b --key 1</p>'
    )
    assert shown_report(page, ["cmd:a 'x'"]) == '<td title="cmd:a">cmd:a beats &lt;b&gt;m.</td><p>cmd:b</p>'
    assert (
        shown_reason("a (m@http://h/v1) failed (none at http://h/v1: no).") == "a (m) failed (none at [address]: no)."
    )
