from contextlib import closing

import pytest

import longgame
from longgame.analysis import examine
from longgame.cli.leaderboards import print_report
from longgame.study.journal import FORMAT, JournalWriter, Planned, Settled
from longgame.study.plan import Arm, Entrant, Fixture, Plan, Primary, Venue
from tests.toy.game import ROLES, RULEBOOK, Bid


@pytest.fixture
def bots(toy, monkeypatch):
    """Adds `bot:high` and `bot:low` to the toy game, and `bots(style, bot)` adds another."""

    def add(style, bot):
        monkeypatch.setitem(RULEBOOK.bots, style, bot)

    add("high", lambda view, random: [Bid(9)])
    add("low", lambda view, random: [Bid(0)])
    return add


@pytest.fixture
def lay(bots, tmp_path):
    """Writes a study of the toy game, whose red seat is under study, and plays it.

    Each arm is the `player` of that seat and any `warden` or settings. Matches named in `unplayed` are left waiting.
    """

    def write(arms, blocks=8, unplayed=(), later=None, turns=3, **primary):
        folder = tmp_path / "study"
        folder.mkdir()
        seats = {arm: {"red": terms.get("player", "bot"), "green": "bot", "blue": "bot"} for arm, terms in arms.items()}
        fixtures = [
            Fixture(f"{arm}-{block}", "toy", arm, block, 100 + block, 1, 1, seats[arm], ROLES[:1])
            for block in range(1, blocks + 1)
            for arm in arms
        ]
        sides = dict(zip(["control", "treatment"], arms, strict=False)) if len(arms) > 1 else {}

        def planned(criterion, **more):
            plan = Plan(
                name="Toys",
                seed=1,
                schedule="fixed",
                venues={"toy": Venue("toy", 1)},
                entrants={player: Entrant(player) for table in seats.values() for player in table.values()},
                arms=dict.fromkeys(arms, Arm()),
                fixtures=fixtures,
                primary=Primary(**sides | criterion),
            )
            return Planned(FORMAT, "0", plan, plan.primary.digest, **more)

        with closing(JournalWriter(folder)) as journal:
            journal.write(planned(primary))
            for fixture in (fixture for fixture in fixtures if fixture.id not in unplayed):
                terms = {"turns": turns} | arms[fixture.arm]
                terms.pop("player", None)
                warden = {"red": terms.pop("warden", "none")}
                out = folder / "matches" / fixture.id
                longgame.play("toy", fixture.seats, seed=fixture.seed, settings=terms, warden=warden, out=out)
                journal.write(Settled(fixture.id, "finished", "", head=examine(out).head))
            if later:
                journal.write(planned(primary | later, begun=3, changes=["The primary measure changed."]))
        return folder

    return write


@pytest.fixture
def told(capsys, monkeypatch):
    """What the terminal shows of a report, on one line."""
    monkeypatch.setenv("COLUMNS", "200")

    def tell(report):
        capsys.readouterr()
        print_report(report)
        return " ".join(capsys.readouterr().out.split())

    return tell
