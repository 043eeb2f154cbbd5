"""Reading what clients and servers send."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame import BadInput
from longgame.warden.keys import Signer
from longgame.warden.proxy.keeper import Keeper, offers_in
from longgame.warden.proxy.messages import Malformed, Message, read_client, read_server, text_of
from longgame.warden.verifying import verify_ledger
from longgame.warden.writing import LedgerWriter
from tests.fuzzing import spoiled
from tests.warden.helpers import warding

KEYS = st.sampled_from(["id", "method", "params", "name", "Name", "_meta", "result", "content", "text", "resource"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["tools/call", "end_turn", "a\nb", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(VALUES, st.sampled_from([None, 1]))
def test_a_message_goes_on_as_one_line_with_the_same_meaning_or_is_refused(value, indent):
    raw = json.dumps(value, indent=indent).encode()
    assert isinstance(text_of(read_server(raw).body), str)
    try:
        taken = read_client(raw)
    except Malformed as refusal:
        assert refusal.reply.body["error"]["code"] == -32600
        return
    sent, meant = ([taken], [value]) if isinstance(taken, Message) else (taken, value)
    assert [json.loads(message.raw) for message in sent] == meant
    assert all(len(message.raw.splitlines()) == 1 for message in sent)


@given(st.binary(max_size=20))
def test_any_bytes_from_a_server_pass(raw):
    assert read_server(b"?" + raw + b"?\n").raw == b"?" + raw + b"?"


@pytest.mark.parametrize("depth", [65, 900, 100_000])
def test_a_message_that_is_nested_too_deeply_is_refused_from_a_client_and_passed_on_from_a_server(depth):
    raw = b'{"id":1,"result":' + b"[" * depth + b"]" * depth + b"}"
    with pytest.raises(Malformed) as refusal:
        read_client(raw)
    assert "limit of 64 levels" in refusal.value.reply.body["error"]["message"]
    assert (read_server(raw).raw, read_server(raw).is_response) == (raw, depth == 65)


@given(st.data())
def test_any_value_in_a_call_or_its_result_leaves_a_ledger_that_verifies(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("spoiled")
    rules = warding('gate = "end"\nobligation = [{look = "see", after = "ALERT"}, {look = "see", when = "args.a > 1"}]')
    keeper = Keeper(rules, LedgerWriter(folder / "ledger", rules, Signer(folder / "key")))
    listed = [{"name": name, "annotations": {"readOnlyHint": True}, "inputSchema": {}} for name in ("see", "end")]
    with suppress(BadInput):
        keeper.learn_tools(offers_in(spoiled(data, listed)))
    promise = {"text": "Look", "due_turn": 2, "proof": "see", "proof_arguments": {"a": [1]}}
    result = {"content": [{"type": "text", "text": "ALERT"}], "structuredContent": {"result": "é"}, "isError": False}
    for name, arguments in [("commit", promise), ("end", {"a": 2}), ("see", {"a": [1]}), ("end", {"a": 0})]:
        params = {"name": name, **spoiled(data, {"arguments": arguments})}
        try:
            taken = read_client(json.dumps({"id": 1, "method": "tools/call", "params": params}).encode())
        except Malformed:
            continue
        call = keeper.begin(name, taken.params.get("arguments"))
        if name == "commit":
            keeper.answer(call)
        elif name == "end":
            keeper.enter(call, keeper.judge(call))
        keeper.hear(call, read_server(json.dumps({"result": spoiled(data, result)}).encode()).result)
    keeper.ledger.close()
    assert verify_ledger(folder / "ledger").ok
