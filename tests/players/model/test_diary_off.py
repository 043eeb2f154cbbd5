import json

import pytest

import longgame
from tests.helpers import brink_move
from tests.wire import call

NOTE = "Remember the walrus."


def brink(request):
    [(tool, arguments)] = brink_move(request).calls
    return call(tool, **json.loads(arguments) | ({"diary": NOTE} if tool == "act" else {}))


def diplomacy(request):
    return call("submit_orders", orders=[], diary=NOTE, goals=NOTE)


def civ(request):
    fields = ("tactical", "strategic", "tooling", "planning", "hypothesis")
    return call("end_turn", force=True, **dict.fromkeys(fields, NOTE))


GAMES = [
    (brink, {"incidents": 2, "nations": 2}),
    (diplomacy, {"years": 1, "rounds": 0}),
    (civ, {"turns": 12, "size": "duel", "civs": 2}),
]


@pytest.mark.parametrize("replies", ["tools", "json"])
@pytest.mark.parametrize(("script", "settings"), GAMES)
def test_nothing_that_a_seat_writes_comes_back_to_it(serve, tmp_path, script, settings, replies):
    def play(diary):
        server = serve(script)
        choices = settings | {"diary": diary, "replies": replies}
        match = longgame.play(script.__name__, [server.player()], seed=3, settings=choices, out=tmp_path / diary)
        assert (match.status, match.usage.fallbacks) == ("finished", 0)
        offered = json.dumps([server.requests[-1].body.get("tools"), server.requests[-1].schema])
        shown = any(NOTE in request.messages[0].text for request in server.requests)
        return match, shown, any(f'"{name}"' in offered for name in ("diary", "goals", "planning", "get_diary"))

    assert play("on")[1:] == (True, True)
    match, shown, offered = play("off")
    assert (shown, offered) == (False, False)
    assert longgame.verify(match.path).ok
