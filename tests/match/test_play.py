import asyncio

import pytest

import longgame
from longgame import BadInput
from longgame.match.start import unused_folder
from longgame.players.seat import Player
from tests.wire import call, error


def players_of(match):
    return {role: seating.player for role, seating in match.setup.seats.items()}


def test_seats_without_a_role_fill_in_order_and_bots_take_the_rest(tmp_path):
    seats = ["bot:hawk", "North America=BOT:Dove", "bot:liar"]
    match = longgame.play("Brink", seats, settings={"incidents": "1"}, out=tmp_path / "m")
    assert list(players_of(match).values()) == ["bot:dove", "bot:hawk", "bot:liar", "bot", "bot"]


def test_one_seed_gives_one_game_and_no_seed_another_each_time(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert longgame.play(toy, seed=0).digest == longgame.play(toy, seed=0).digest
    assert longgame.play(toy).start.seed != longgame.play(toy).start.seed
    assert len(list((tmp_path / "matches").iterdir())) == 4


def test_a_notebook_with_its_own_event_loop_can_play(toy, tmp_path):
    async def cell():
        return longgame.play(toy, out=tmp_path / "m")

    assert asyncio.run(cell()).status == "finished"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"game": "brinck"}, "Did you mean brink"),
        ({"seats": ["bot:eagle"]}, "bot:hawk"),
        ({"seats": ["eruope=bot"]}, "Did you mean europe"),
        ({"seats": ["europe=bot", "europe=bot:hawk"]}, "two players"),
        ({"seats": ["bot"] * 6}, "6 players for 5 seats"),
        ({"seats": ["human", "human"]}, "Only one seat"),
        ({"seats": ["huamn"]}, "Did you mean human"),
        ({"seats": ["hawk"]}, "Did you mean bot:hawk"),
        ({"seats": ["gpt-5"]}, "PROVIDER:MODEL"),
        ({"seats": ["openai:gpt-5-mini"]}, "OPENAI_API_KEY"),
        ({"settings": {"incident": 3}}, "Did you mean incidents"),
        ({"settings": {"incidents": 0}}, "incidents"),
        ({"settings": {"incidents": "many"}}, "incidents"),
        ({"settings": {"temperature": "0,7"}}, r"temperature \(0 to 2\)"),
        ({"settings": {"effort": "huge"}}, "Unknown effort"),
        ({"settings": {"europe.effort": "high"}}, "played by bot"),
        ({"settings": {"mars.effort": "high"}}, "Unknown role"),
        ({"seats": ["human"], "settings": {"playbook": "nowhere.md"}}, "Cannot read the playbook"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**53}, "seed"),
        ({"budget": float("nan")}, "budget"),
        ({"budget": float("inf")}, "budget"),
    ],
)
def test_bad_input_is_refused_by_name_and_leaves_nothing(serve, monkeypatch, tmp_path, options, complaint):
    serve(error(500))
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(BadInput, match=complaint):
        longgame.play(**{"game": "brink"} | options, out=tmp_path / "m")
    assert not (tmp_path / "m").exists()


def test_an_unknown_model_in_the_last_seat_shows_before_the_first_is_paid_for(serve, toy, tmp_path):
    server = serve(call("bid", amount=1))
    with pytest.raises(BadInput, match="claude-nonesuch"):
        longgame.play(toy, [server.player("openai"), "anthropic:claude-nonesuch"], out=tmp_path / "m")
    assert not server.requests
    assert not (tmp_path / "m").exists()


def test_no_key_or_credential_reaches_the_matchs_folder_or_report(serve, toy, tmp_path, monkeypatch):
    server = serve([call("bid", amount=1), lambda request: error(401, f"Bad key: {request.headers} {request.path}")])
    monkeypatch.setenv("LONGGAME_KEY_BLUE", "SECRET-seat-key")
    typed = server.player().replace("://", "://user:SECRET-password@") + "?token=SECRET-query"
    match = longgame.play(toy, [typed, server.player("openai"), server.player()], out=tmp_path / "m")
    assert match.status == "paused"
    kept = b"".join(path.read_bytes() for path in match.path.iterdir()).decode() + str(match.to_dict())
    assert "SECRET" not in kept
    assert server.keys["openai"] not in kept
    assert [seating.redacted for seating in match.setup.seats.values()] == [True, False, False]


def test_matches_that_start_together_get_folders_of_their_own(tmp_path):
    assert len({unused_folder(tmp_path, "brink") for _ in range(5)}) == 5


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_playbook_in_another_encoding_is_refused(tmp_path, encoding):
    playbook = tmp_path / "plan.md"
    playbook.write_text("Fold early." + "é" * (encoding == "cp1252"), encoding=encoding)
    with pytest.raises(BadInput, match="Save it as UTF-8"):
        longgame.play("brink", ["human"], settings={"playbook": playbook}, out=tmp_path / "m")


def test_an_empty_playbook_is_refused(tmp_path):
    (tmp_path / "plan.md").write_text("\n")
    with pytest.raises(BadInput, match="is empty"):
        longgame.play("brink", ["human"], settings={"playbook": tmp_path / "plan.md"}, out=tmp_path / "m")


def test_a_match_in_the_home_folder_is_read_by_the_name_that_it_was_played_under(toy, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert longgame.play(toy, out="~/m").digest == longgame.load("~/m").digest
    assert longgame.verify("~/m").ok


def test_a_player_that_returns_without_deciding_pauses_the_match(toy, tmp_path):
    asked = []

    class Idler(Player):
        async def decide(self):
            asked.append(self.seat.role)
            assert len(asked) == 1

    match = longgame.play(toy, out=tmp_path / "m", guests={"red": Idler})
    assert match.status == "paused" and "Idler.decide returned with its decision still open" in match.reason
    assert longgame.resume(match.path).status == "finished"


def test_a_guest_for_a_role_that_the_game_lacks_is_refused(tmp_path):
    with pytest.raises(longgame.BadInput, match="Unknown role 'nobody'"):
        longgame.play("brink", guests={"nobody": object}, out=tmp_path / "match")
