"""The names of the game's API that our Lua uses, and the list of where each was confirmed.

`names.tsv` has a name, the state that it is used in, and its source. `benchmarks/civ6_names.py` writes it.
"""

import re
from functools import cache
from pathlib import Path

from longgame.games.civ import civ6

MANIFEST = Path(__file__).with_name("names.tsv")
LUA = Path(civ6.__file__).with_name("lua")

_OURS = {"L", "P", "LongGame", "ExposedMembers"}
_TABLE = (
    r'\b(?:id|ids|ids_at|row|entries|grouped|items|plain|research)\("(\w+)"|rows = "(\w+)"|"(\w+(?:Replaces|Prereqs))"'
)


@cache
def read_manifest():
    return [tuple(line.split("\t")) for line in MANIFEST.read_text(encoding="utf-8").splitlines()]


def names_in(source):
    """`:Method`, `Global.Member`, and `.Field` of a row or a result."""
    source = re.sub(r"--.*", "", source)
    names = {f"GameInfo.{''.join(found)}" for found in re.findall(_TABLE, source)}
    names |= {f":{name}" for name in re.findall(r":([A-Z]\w+)\(", source)}
    code = re.sub(r'"[^"\n]*"|\b(?:settle|agendas)\.\w+', '""', source)
    for alias in re.finditer(r"\bP\.(\w+)", code):
        root = re.findall(r"\bP = .*?(\w+)\n", code[: alias.start()])[-1]
        names.add(f"{root}.{alias[1]}")
    names |= {f"{root}.{name}" for root, name in re.findall(r"(?<![\w.])([A-Z]\w*)\.(\w+)", code) if root not in _OURS}
    names |= {f".{name}" for name in re.findall(r"(?:\b[a-z_]+|[\])])\.([A-Z]\w+)", code)}
    return names


def names_used():
    """Each with its state. Of `base.lua`, GameCore calls only the functions that find the player."""
    used = {("Game.GetLocalPlayer", "GameCore")}
    for path in LUA.rglob("*.lua"):
        state = "GameCore" if path.name == "core.lua" else "InGame"
        used |= {(name, state) for name in names_in(path.read_text(encoding="utf-8"))}
    return used
