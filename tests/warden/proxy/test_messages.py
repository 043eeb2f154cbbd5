"""Reading what clients and servers send."""

import json

from hypothesis import given
from hypothesis import strategies as st

from longgame.warden.proxy.messages import Malformed, Message, read_client, read_server, text_of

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
