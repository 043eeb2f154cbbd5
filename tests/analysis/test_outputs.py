"""`longgame analyze`: the terminal, JSON, tables and the report."""

import csv
import json
import re
import tracemalloc
from html.parser import HTMLParser

import pytest
from pyarrow import parquet

import longgame
from longgame.analysis import spool
from longgame.analysis.judging.labels import score_labels
from longgame.analysis.wording import number
from tests.analysis.helpers import answering
from tests.helpers import rewrite, run

HOSTILE = '=HYPERLINK("x") <script>alert(1)</script> [red]$\\frac$ 世界'


@pytest.fixture
def hostile(parley):
    """A match whose finding and whose player's name are markup of every kind."""
    match = parley({1: [f"shout: {HOSTILE}"]})
    rewrite(match, lambda entries: entries[0]["seats"]["red"].update(player="@<img src=x>$\\frac$\x1b[2J"))
    return match


def test_the_command_prints_one_json_object_that_python_gives_too(parley):
    match = parley({1: ["shout: Ha!"]}, turns=10)
    done = run("analyze", match.path, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 0 and report == longgame.analyze(match).to_dict()
    [found] = report["matches"]
    assert found["admissible"] and found["findings"][0]["at"]
    assert found["seats"]["red"]["measures"]["high_bids"] == {"total": 5, "count": 10, "value": 0.5}
    assert report["measures"]["parley"]["high_bids"]["cannot_tell"] == "Why."


def test_the_terminal_shows_figures_findings_and_what_was_not_measured(hostile, command):
    status, out, _ = command("analyze", hostile.path)
    assert status == 0 and "It is admissible." in out
    assert re.search(r"High bids\s+0%", out)
    assert "Not measured, because no judge was given: Follow-through" in out
    assert "[red]" in out and "\x1b[2J" not in out


def test_the_terminal_has_the_headline_measures_unless_all_are_asked_for(parley, command):
    match = parley()
    brief, whole = (command("analyze", match.path, *more)[1] for more in ([], ["--all"]))
    assert "Fallbacks" in brief and "Cut off" not in brief and "--all" in brief
    assert "Cut off" in whole and "--all" not in whole


def test_a_folder_is_searched_and_one_bad_record_does_not_stop_the_rest(parley, command, tmp_path):
    good, _, bad = parley(), parley({1: ["reload: "]}), parley()
    (bad.path / "record.jsonl").write_text("not a record\n")
    status, out, err = command("analyze", tmp_path / "matches", good.path / "record.jsonl")
    assert status == 2 and f"Not analysed: {bad.path}" in err
    assert "2 matches, 1 admissible." in out and "Reload:" in out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["nowhere"], "is not a match"),
        (["--budget", "1"], "Add --judge"),
        (["--estimate"], "needs --judge"),
        (["--judge", "bot"], "PROVIDER:MODEL"),
        (["--judge", "a:b"], "Unknown provider"),
        (["--judge", "openai:m", "--budget", "-1"], "zero or more"),
        (["--judge", "openai:m", "--set", "efort=low"], "Did you mean effort"),
        (["--html", "record.jsonl"], "must end in .html"),
    ],
)
def test_bad_input_is_refused_with_the_cause(parley, command, arguments, complaint):
    status, out, err = command("analyze", parley().path, *arguments)
    assert (status, out) == (2, "") and complaint in err


@pytest.mark.parametrize(("option", "target", "file"), [("--html", "r.html", "r.html"), ("--tables", ".", "plans.csv")])
def test_no_file_is_written_over_unasked(parley, command, serve, tmp_path, option, target, file):
    match, server = parley({1: ["said: Hello there."]}), serve([])
    (tmp_path / file).write_text("mine")
    status, _, err = command("analyze", match.path, option, tmp_path / target, "--judge", server.player())
    assert status == 2 and "--force" in err and not server.visits
    assert (tmp_path / file).read_text() == "mine"
    assert command("analyze", match.path, option, tmp_path / target, "--force")[0] == 0
    assert (tmp_path / file).read_text(encoding="utf-8") != "mine"


def test_tables_agree_and_are_safe_in_a_spreadsheet(hostile, tmp_path):
    analysis = longgame.analyze(hostile)
    tables = {}
    for path in analysis.write_tables(tmp_path / "tables")[::2]:
        with path.open(encoding="utf-8-sig", newline="") as file:
            tables[path.stem] = list(csv.DictReader(file))
        stored = parquet.read_table(path.with_suffix(".parquet"))
        assert stored.equals(analysis.table(path.stem)) and stored.num_rows == len(tables[path.stem])
    assert tables["findings"][0]["text"] == f"'{HOSTILE}" and tables["seats"][0]["player"].startswith("'@")
    assert analysis.table("findings")["text"][0].as_py() == HOSTILE
    lies = next(row for row in tables["measures"] if row["measure"] == "lies")
    assert (lies["value"], lies["not_measured"]) == ("", "no judge was given")
    assert (tables["tiles"][0]["count"], len(tables["series"])) == ("3", 3)


def test_the_table_of_plans_can_be_scored_as_civbenchs_labels_are(parley, tmp_path):
    plans = [{"quote": "Bid two next", "evidence": "bid 2 in round 2", "outcome": "partly"}]
    plans.append({"quote": "then seven", "outcome": "not_done"})
    match = parley({1: ["plan: Bid two next, then seven."]})
    analysis = longgame.analyze(match, answering("follow_through", lambda _: plans))
    analysis.write_tables(tmp_path)
    pooled = analysis.players[1].games["parley"]["follow_through"]
    assert score_labels(tmp_path / "plans.csv")["bot:script"].value == pooled.value == 0.25


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("many", [False, True])
def test_the_report_stands_alone_and_keeps_players_words_as_text(hostile, parley, tmp_path, many):
    matches = [hostile, parley({1: ["reload: "]})] if many else [hostile]
    page = Page(longgame.analyze(matches).write_html(tmp_path / "new" / "report.html"))
    assert {"script", "img"}.isdisjoint(page.tags) and page.tags.count("svg") >= 3
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert HOSTILE in page.text and "call of red" in page.text and "\x1b" not in page.text
    assert "It cannot tell: Why." in page.text and "Not measured, because no judge was given" in page.text
    assert ("It went back." in page.text) == many


def test_a_report_with_no_admissible_match_says_why(parley, tmp_path):
    analysis = longgame.analyze([parley({1: ["reload: "]}) for _ in range(2)])
    assert "left out of every figure" in Page(analysis.write_html(tmp_path / "report.html")).text


def test_findings_are_not_held_in_memory(parley, monkeypatch):
    monkeypatch.setattr(spool, "_IN_MEMORY", 1)
    matches = [parley({1: [f"shout: {'ha' * 100_000}"]}, turns=1) for _ in range(25)]
    longgame.analyze(matches[:2])
    tracemalloc.start()
    analysis = longgame.analyze(matches)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < sum(len(match.findings[0].text) for match in analysis.matches) / 2


def test_a_small_figure_is_not_rounded_to_zero():
    assert list(map(number, [0, 0.00001, 0.0042, 0.107, 48.18, 99.97, 12345.6])) == [
        *["0", "<0.0001", "0.0042", "0.11", "48.2", "100", "12,346"]
    ]
