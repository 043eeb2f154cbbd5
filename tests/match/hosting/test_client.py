import pytest
from mcp.server import _streamable_http_modern

from longgame import BadInput
from longgame.match.hosting.client import SeatClient
from longgame.match.hosting.wire import REQUEST_LIMIT
from longgame.players import outside
from tests.match.hosting.helpers import hosting


def test_it_reads_tools_answers_and_refusals_past_any_proxy(path, monkeypatch):
    for variable in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(variable, "not a proxy")
    with hosting(path) as host:
        seat = SeatClient(f" {host.address()}\n")
        assert [tool.name for tool in seat.tools()][2:] == ["bid", "look", "note"]
        assert len(seat.call("look", {"size": "3"}).text) == 3
        assert seat.call("note", {"text": "naïve \udcff"}) == ("Noted.", "your_turn", False)
        assert seat.call("bid", {"amount": "10"}).refused
        assert "Unknown tool 'bïd it'" in seat.call("bïd it", {}).text
        with pytest.raises(BadInput, match="limit"):
            seat.call("note", {"text": "x" * REQUEST_LIMIT})


def test_it_reads_an_answer_that_was_slow_enough_to_be_streamed(path, monkeypatch):
    monkeypatch.setattr(_streamable_http_modern, "_SSE_PING_INTERVAL", 0.02)
    monkeypatch.setattr(outside, "WAIT_SECONDS", 0.1)
    with hosting(path) as host:
        assert SeatClient(host.address()).call("bid", {"amount": "1"}).status == "waiting"


def test_its_errors_name_the_cause_and_never_the_token(path):
    with hosting(path) as host, pytest.raises(BadInput, match="knows no seat") as wrong:
        SeatClient(host.address() + "x").tools()
    with pytest.raises(BadInput, match="ended or paused") as gone:
        SeatClient(host.address()).tools()
    assert host.address().rpartition("/")[2] not in f"{wrong.value} {gone.value}"


@pytest.mark.parametrize(
    "address",
    ["", "europe", "http://127.0.0.1/seat/a", "http://127.0.0.1:x/a", "ftp://localhost:1/a", "http://localhost:1/a b"],
)
def test_what_is_no_seats_address_is_refused_before_anything_is_sent(address):
    with pytest.raises(BadInput, match="not a seat's address"):
        SeatClient(address)
