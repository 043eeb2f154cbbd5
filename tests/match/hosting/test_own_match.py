from dataclasses import replace

import pytest

import longgame
from longgame import BadInput
from longgame.core.errors import Paused
from longgame.match.hosting.own_match import OwnMatch
from longgame.match.watcher import Watcher
from longgame.players.seat import Player

PLAIN = OwnMatch("toy", role=None, seats=(), seed=None, settings={}, budget=None, out=None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path


class Leaver(Player):
    async def decide(self):
        raise Paused("Left.")


class Stayer(Player):
    async def decide(self):
        self.seat.call("bid", {"amount": 1})


def run(own, player=Leaver, client="a"):
    found = own.find(client, own.seed or 1)
    return own.run(found, Watcher(), {found.role: player})


def test_looking_writes_nothing(home):
    PLAIN.check(1)
    assert not PLAIN.find("a", 1).exists
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("role", "seats", "expected"),
    [
        (None, [], "red"),
        (None, ["red=bot:random"], "green"),
        (None, ["bot:random"], "red"),
        (None, ["bot", "MCP"], "green"),
        (None, ["blue=mcp"], "blue"),
        ("Blue", ["bot:random"], "blue"),
        ("blue", ["blue=mcp"], "blue"),
    ],
)
def test_the_clients_role(role, seats, expected):
    assert replace(PLAIN, role=role, seats=seats).check(1).role == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"role": "bleu"}, "Did you mean blue"),
        ({"role": "red", "seats": ["red=bot"]}, "two players"),
        ({"role": "red", "seats": ["mcp"]}, "serves one seat"),
        ({"seats": ["human"]}, "serves one seat"),
        ({"seats": ["openai:gpt-5"]}, "OPENAI_API_KEY"),
        ({"settings": {"turn": "2"}}, "Did you mean turns"),
    ],
)
def test_bad_options_show_before_any_client_calls(options, message, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(BadInput, match=message):
        replace(PLAIN, **options).check(1)


def test_the_same_options_however_spelled_resume_with_a_new_cap(home):
    first = run(PLAIN)
    again = run(replace(PLAIN, game="Toy", role="red", settings={"turns": "3"}, budget=9.0))
    assert first.path == again.path and first.path.parent == home / ".longgame" / "matches"
    assert again.setup.budget == 9


OTHER_OPTIONS = [
    {"role": "green"},
    {"seats": ["bot:random"]},
    {"seed": 2},
    {"settings": {"turns": "4"}},
    {"settings": {"anonymous": "false"}},
    {"settings": {"persona": "A pirate."}},
]


@pytest.mark.parametrize("options", OTHER_OPTIONS)
def test_other_options_never_take_over_a_match(options, path):
    assert run(PLAIN).path != run(replace(PLAIN, **options)).path
    run(replace(PLAIN, out=path))
    with pytest.raises(BadInput, match="other options"):
        replace(PLAIN, out=path, **options).check(1)


def test_each_client_has_its_own_match():
    assert run(PLAIN, client="a").path != run(PLAIN, client="b").path


def test_a_match_of_others_is_not_taken(path):
    longgame.play("toy", out=path)
    with pytest.raises(BadInput, match="differs in its players"):
        replace(PLAIN, out=path).check(1)


def test_a_finished_match_is_followed_by_a_new_one_unless_it_was_named(path):
    finished = run(PLAIN, Stayer)
    following = PLAIN.find("a", 2)
    assert following.follows_another and not following.exists and following.table.match.path != finished.path
    run(replace(PLAIN, out=path), Stayer)
    assert replace(PLAIN, out=path).find("a", 2).table.match.status == "finished"


def test_a_damaged_match_is_named():
    record = run(PLAIN).path / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b"bot", b"BOT", 1))
    with pytest.raises(BadInput, match=f"{record.parent.name} cannot be resumed"):
        PLAIN.find("a", 1)
