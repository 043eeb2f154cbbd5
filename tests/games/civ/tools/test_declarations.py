import json
import re
import tomllib
from pathlib import Path
from typing import get_args

import msgspec

from longgame.core.tools import declare
from longgame.games.civ.api.notices import Fight, Kind, Notice
from longgame.games.civ.tools.desk import CORE, TOOLS
from longgame.games.civ.tools.manual import read_text
from longgame.games.civ.tools.news import tell
from tests.games.civ.engine.helpers import FIELD, Stage

DECLARED = {tool.name: declare(tool) for tool in TOOLS}
OURS = {"order_units", "send_message", "get_rules", "concede", "evangelize_belief"}
TYPES = {"int": "integer", "str": "string", "bool": "boolean"}
FOR_THE_REAL_GAME = {"run_lua", "load_save_from_menu", "kill_game", "launch_game", "restart_and_load"}


def test_tools_have_civbenchs_names_and_parameters(shared_data):
    signatures = json.loads((shared_data / "civbench" / "tool_signatures.json").read_text(encoding="utf-8"))
    theirs = {tool["name"]: tool for tool in signatures if tool["name"] not in FOR_THE_REAL_GAME}
    assert (len(signatures), len(theirs)) == (76, 71)
    assert DECLARED.keys() == theirs.keys() | OURS
    for tool in TOOLS:
        if tool.name in OURS:
            continue
        parameters, schema = theirs[tool.name]["params"], DECLARED[tool.name].parameters
        fields = msgspec.structs.fields(tool)
        assert tool.read_only == (theirs[tool.name]["kind"] == "query"), tool.name
        assert not any(field.required for field in fields[len(parameters) :]), tool.name
        for parameter, field in zip(parameters, fields[: len(parameters)], strict=True):
            assert field.name == parameter["name"], tool.name
            assert schema["properties"][field.name]["type"] == TYPES[parameter["type"].partition(" ")[0].rstrip("?")]
            assert (None if field.required else repr(field.default)) == parameter.get("default"), field


def test_the_tool_list_stays_small():
    assert all(tool.description for tool in DECLARED.values())
    for tools, limit in ((TOOLS, 21_000), (CORE, 8_500)):
        assert len(msgspec.json.encode([(t.name, t.description, t.parameters) for t in map(declare, tools)])) < limit


def test_only_end_turn_is_closing():
    assert [tool.name for tool in TOOLS if tool.closing] == ["end_turn"]


def test_texts_name_only_tools_that_exist():
    for name in ("rules.md", "playbook.md", "subjects.md", "notices.toml", "terms.toml"):
        assert set(re.findall(r"\b(?:get|set|order|end)_[a-z_]+", read_text(name))) - {"order_ended"} <= DECLARED.keys()


def test_the_manual_lists_every_tool():
    manual = (Path(__file__).parents[4] / "docs" / "civ.md").read_text(encoding="utf-8")
    assert [name for name in DECLARED if f"`{name}" not in manual] == []


def test_every_kind_of_notice_has_words():
    wording, stage = tomllib.loads(read_text("notices.toml")), Stage()
    keys = [*wording["lines"], *wording["lists"]]
    assert {key.partition(".")[0] for key in keys} == set(get_args(Kind))
    for key in keys:
        kind, _, what = key.partition(".")
        what = what or ("RESOLUTION_TRADE_POLICY" if kind == "resolution_passed" else "GOLD")
        notice = Notice(kind, what, 2, FIELD, 65536, "Ur", 1, 1, Fight(20, 20, 30, 30, 70, 70))
        assert bool(tell(stage.me, [notice])) == (kind not in ("proposal_received", "victory"))
