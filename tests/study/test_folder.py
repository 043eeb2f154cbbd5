from contextlib import closing
from pathlib import Path

import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.games import find_game
from longgame.record.entries import Exited
from longgame.study.design.design import read_design
from longgame.study.folder import load_study
from longgame.study.journal import FORMAT, JournalWriter, Planned, Settled
from longgame.study.plan import Arm, Entrant, Fixture, Plan, Primary, Venue
from longgame.study.running.books import replan
from tests.helpers import of_kind


def planned(primary, begun=0):
    fixtures = [Fixture(f"m{n}", "brink", "main", n, n, 1, 1, {"asia": "bot"}, ("asia",)) for n in (1, 2, 3)]
    tables = {"venues": {"brink": Venue("brink", 1)}, "entrants": {"bot": Entrant("bot")}, "arms": {"main": Arm()}}
    plan = Plan(name="x", seed=1, schedule="fixed", fixtures=fixtures, primary=primary, **tables)
    return Planned(FORMAT, "0", plan, primary.digest, begun=begun)


@pytest.fixture
def folder(tmp_path):
    with closing(JournalWriter(tmp_path)) as journal:
        journal.write(planned(Primary(measure="win")))
        journal.write(Settled("m2", "failed", "No key."))
        journal.write(planned(Primary(measure="rank"), begun=1))
    return tmp_path


def test_a_match_is_judged_by_its_own_record(folder):
    longgame.play("brink", seed=1, settings={"incidents": 1}, out=folder / "matches" / "m1")
    assert [result.status for result in load_study(folder).results()] == ["finished", "failed", "waiting"]


def test_a_later_primary_measure_does_not_replace_the_registered_one(folder):
    study = load_study(folder)
    assert (study.registered.measure, study.plan.primary.measure, len(study.amendments)) == ("win", "rank", 1)


def test_an_edited_journal_is_refused(folder):
    journal = folder / "study.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"win"', b'"rank"'))
    with pytest.raises(BadInput, match="Line 1"):
        load_study(folder)


def test_a_study_in_format_1_opens_whole_and_can_be_continued():
    """The sample is never written again."""
    frozen = Path(__file__).with_name("format_1")
    study = load_study(frozen / "study")
    assert (study.status, study.registered.measure, study.plan.primary.measure) == ("finished", "score", "rank")
    assert [planned.plan.primary.digest for planned in study.plans] == [planned.digest for planned in study.plans]
    assert [entry.match for entry in study.discarded] == ["001-brink-bot-1-1"]
    _, agent = study.results()
    assert [entry.status for entry in of_kind(agent.match, Exited)][:1] == [7]
    if study.plan.venues["brink"].rules == find_game("brink").version:
        assert replan(study, read_design(frozen / "study.toml").plan) is None
