import json

import longgame
from longgame.record.entries import Called
from tests.games.diplomacy.helpers import happenings
from tests.wire import ModelServer, call, text


def play(server, tmp_path, **settings):
    seats = [f"france={server.player()}", f"germany=other@{server.url}", *["bot:random"] * 5]
    return longgame.play("diplomacy", seats, seed=987654321, settings={"years": 1} | settings, out=tmp_path / "match")


def test_a_model_pays_one_request_a_decision_and_never_learns_who_plays(tmp_path):
    def script(request):
        if "`talk`" in request.last:
            return call("talk", messages=[{"to": "all", "text": "Peace.", "promises": [{"stay_out": "BUR"}]}])
        return call("submit_orders", orders=[], diary="Quiet.", relationships=[{"power": "italy", "stance": "Ally"}])

    with ModelServer(script) as server:
        match = play(server, tmp_path)
    asked = [request for request in server.requests if request.model == "mock"]
    assert [len(request.messages) for request in asked[:8]] == [1, 4, 7, 10] * 2
    assert len(asked) == sum(isinstance(entry, Called) for entry in match.entries("france"))
    assert len({(request.system, json.dumps(request.body["tools"])) for request in asked}) == 1
    assert not any(name in request.text for request in asked for name in ("other@", "bot:", "127.0.0.1", "987654321"))
    assert longgame.verify(match.path).ok


def test_a_model_under_a_schema_is_offered_its_legal_orders_and_keeps_the_good_ones(tmp_path):
    def script(request):
        closing = request.schema.get("anyOf", [request.schema])[0]["properties"]["orders"]
        move = next(order for order in closing["prefixItems"][0]["enum"] if " - " in order)
        return text(json.dumps({"orders": [move, "A XYZ - ABC"]}))

    with ModelServer(script) as server:
        match = play(server, tmp_path, rounds=0, replies="json")
    [spring, *_] = [event for event in happenings(match, "orders_resolved") if event.data["power"] == "france"]
    assert [result["given"] for result in spring.data["results"]] == [True, False, False]
    assert any(entry.fallback for entry in match.entries("france") if isinstance(entry, Called))
