"""Reading rulesets."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame import BadInput
from longgame.warden.engine import Warden
from longgame.warden.loading import load_rules, read_rules
from longgame.warden.rules import Offer
from tests.fuzzing import spoiled

ROOT = Path(__file__).parents[2]
GATE = 'gate = "end"\n'
ONE = GATE + "[[obligation]]\n"
LOOK = ONE + 'look = "see"\n'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "names no gated tool"),
        ("gate = end", "not valid TOML"),
        (LOOK + 'after = "\\d+"', "single quotes"),
        (LOOK + 'after = "\\bALERT"', "single quotes"),
        (LOOK + "evry = 3", "Did you mean every"),
        (LOOK + "every = 0", "obligation[0].every"),
        (LOOK + "every = true", "obligation[0].every"),
        (LOOK + 'every = 3\nmode = "observe"', "mode belongs at the top"),
        (GATE + "[turn]\nend = '(\\d+)'\nfailure = '^(No)'", "failure belongs at the top"),
        (LOOK, "does not say when"),
        (ONE + 'look = "end"\nevery = 1', "never a move"),
        (ONE + 'look = "commit"\nevery = 1', "warden's own"),
        (LOOK + "every = 1\nclose = true", "exactly one of"),
        (ONE + "commit = true", "needs `every`"),
        (LOOK + 'after = "("', "not a valid regular expression"),
        (LOOK + 'after = "ALERT|"', "every result"),
        (LOOK + 'when = "turn >"', "not valid CEL"),
        (LOOK + 'when = "false && trun > 3"', "Did you mean turn"),
        (LOOK + 'when = "turn > 1 and turn < 5"', "Write &&"),
        (LOOK + 'when = "notices.alert > 1"', "has(notices.alert)"),
        (GATE + "turn = 'Turn (\\d+)'", "which tool's result"),
        (LOOK + 'when = "turn + 1"', "must be true or false"),
        (LOOK + "when = 'turn > \"3\"'", "cannot be evaluated"),
        (LOOK + "when = 'since.map(k, k)[0] == \"see\"'", "order can differ"),
        (GATE + "turn = { end = 'Turn \\d+' }", "exactly one (group)"),
        ('mode = "strict"\n' + GATE, "enforce"),
        ("commitments = false\n" + ONE + "close = true", "takes their tools away"),
        (GATE + 'obligation = [{name = "a", close = true}, {name = "a", close = true}]', "Two obligations"),
        ("#" * 100_001, "limit"),
        (GATE + "a." * 40_000 + "a = 1", "limit of 64 levels"),
        (LOOK + "arguments = {a = " + "[" * 400 + "]" * 400 + "}", "limit of 64 levels"),
        (LOOK + "every = 1" + "0" * 5000, "too large"),
        ('{"rules": [], "x": ' + "[" * 900 + "]" * 900 + "}", "limit of 64 levels"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named(rules, text, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        load_rules(rules(text))


def test_the_turn_must_be_read_from_a_tool_that_exists():
    with pytest.raises(BadInput, match=r"The turn cannot be read.*Did you mean end"):
        read_rules(GATE + "turn = { ends = '(\\d+)' }").check_fit({"end": Offer(False, {})}, "enforce", "this server")


def test_a_file_from_windows_is_the_same_ruleset_and_one_in_utf16_is_named(rules):
    path = rules(LOOK + "every = 3\n")
    clean = load_rules(path)
    path.write_bytes(b"\xef\xbb\xbf" + clean.text.replace("\n", "\r\n").encode())
    assert load_rules(path) == clean
    path.write_text(clean.text, encoding="utf-16")
    with pytest.raises(BadInput, match="UTF-8"):
        load_rules(path)


def test_the_mode_is_the_files_unless_one_is_given(rules):
    path = rules('mode = "remind"\n' + GATE)
    modes = [load_rules(path), load_rules(f"{path}:Observe"), load_rules(path, mode="enforce")]
    assert [warding.mode for warding in modes] == ["remind", "observe", "enforce"]
    with pytest.raises(BadInput, match="Did you mean observe"):
        load_rules(f"{path}:observ")


def test_a_preset_is_found_by_its_game():
    assert load_rules("civ/status:remind").name == "status"
    with pytest.raises(BadInput, match="Did you mean status"):
        load_rules("civ/statis")


def test_the_examples_and_the_rulesets_in_the_docs_load():
    texts = [path.read_text() for path in (ROOT / "examples" / "warden").glob("*.toml")]
    for page in (ROOT / "docs").glob("warden*.md"):
        texts += re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert len(texts) >= 3 and all(read_rules(text).obligations for text in texts)


WORDS = ["see", "end", "turn > 1", "args.a", "since.x > 1", "(", "", "a|b", "(\\d)"]
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.integers(-1, 3) | st.booleans(), lambda inner: st.lists(inner, max_size=2), max_leaves=3
)
KEYS = ["look", "every", "after", "from", "within", "when", "close", "commit", "arguments", "name"]


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4), st.text(max_size=8))
def test_any_text_is_a_ruleset_that_can_judge_or_is_bad_input(tmp_path_factory, keys, noise):
    path = tmp_path_factory.mktemp("rules") / "rules.toml"
    for text in (ONE + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()), noise, "{" + noise):
        path.write_text(text, encoding="utf-8")
        with suppress(BadInput):
            assert Warden(load_rules(path), "agent").judge("end", {}).outcome in ("passed", "blocked")


@given(st.data())
def test_any_value_in_a_pilots_ruleset_can_judge_or_is_bad_input(data):
    late = {"fact_id": "turns_since_status_check", "operator": "Range", "value": [5, 99], "negated": False}
    overdue = {"fact_id": "late", "operator": "Matches", "value": "y"}
    rules = [
        {"id": "a", "conditions": [late], "consequent": "late", "consequent_value": "yes", "priority": 1},
        {"id": "b", "condition_groups": [[overdue]], "consequent": "gate_blocks_turn"},
    ]
    with suppress(BadInput):
        decide = read_rules(json.dumps(spoiled(data, {"id": "mine", "rules": rules}))).decide
        for since in (0, 7, 200):
            found = decide({"notices": {}, "since": {"get_victory_progress": since}, "overdue_commitments": 0})
            assert since or not found
