"""Checks each name of the game's API that our Lua uses, and writes tests/games/civ/civ6/names.tsv.

    python -m benchmarks.civ6_names OBJECTS_JSON GAME_FOLDER...

OBJECTS_JSON is Objects.json of the Civilization VI Modding Knowledge Base, which says of each method whether InGame
(UI) and GameCore (Script) have it. A GAME_FOLDER has the game's own Lua and data, as where it is installed does.
A name's source is `reference` if that file gives it to its class in that state, `ui` if the game's screens use it, and
`database` if it is a table, a column or an id in the game's data.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from tests.games.civ.civ6.names import MANIFEST, names_used
from tests.games.civ.civ6.server import new_lua


def classes_by_method():
    """Lua does not say what a method is called on, but the stand-in that runs it does."""
    lua, found = new_lua(), {}
    for name, methods in lua.globals().CLASSES.items():
        if name not in lua.globals().STATICS or name == b"UIManager":
            for method in methods:
                found.setdefault(f":{method.decode()}", []).append(name.decode())
    return found


def order_ids():
    """The database's ids of the orders that units are given. The stand-in has only those."""
    tables = new_lua().globals().GameInfo
    keys = (*tables.UnitOperations, *tables.UnitCommands)
    listed = (b"_SIPHON_FUNDS", b"_BREACH_DAM")  # Our Lua names no such mission: it finds them in the database.
    return [key.decode() for key in keys if isinstance(key, bytes) and not key.endswith(listed)]


def text_of(folders, *patterns):
    paths = (path for folder in folders for pattern in patterns for path in Path(folder).rglob(pattern))
    return "\n".join(re.sub(r"--.*", "", path.read_text("utf-8", "replace")) for path in paths)


def main(objects, *folders):
    # Gameplay scripts run in GameCore, so they are no evidence for the screens' state.
    ui = text_of(folders, "UI/**/*.lua")
    data = text_of(folders, "*GameplaySchema.sql", "GlobalParameters.xml", "UnitOperations.xml", "UnitCommands.xml")
    in_data = set(re.findall(r'"(\w+)"', data))
    in_ui = set(re.findall(r"(?=\b(\w+\.\w+))", ui)) | set(re.findall(r"[.:]\w+", ui))
    in_ui |= {f".{key}" for key in re.findall(r"""\[\s*["'](\w+)["']\s*\]""", ui)}
    flags = {}
    for each in json.loads(Path(objects).read_text(encoding="utf-8"))["Objects"]:
        for method in each["Methods"]:
            key = each["Name"], re.split("[.:]", method["Name"])[-1]
            flags.setdefault(key, set()).update(
                state for state, flag in (("InGame", "UI"), ("GameCore", "Script")) if method[flag]
            )
    classes, rows = classes_by_method(), set()
    for used, state in names_used():
        for name in [owner + used for owner in classes[used]] if used.startswith(":") else [used]:
            listed = flags.get(tuple(re.split("[.:]", name)))
            # The database is the same in both states. Otherwise the screens are evidence only for their own.
            is_used = used in in_ui and (state == "InGame" or used.startswith((".", "GameInfo.")))
            source = "reference" if listed and state in listed else "ui" if is_used and not listed else "unconfirmed"
            if source == "unconfirmed" and used.removeprefix("GameInfo").removeprefix(".") in in_data:
                source = "database"
            rows.add((name, state, source))
    for order in order_ids():
        kind, _, bare = order.partition("_")
        is_used = order in ui or f"Unit{kind[4:].title()}Types.{bare}" in in_ui
        rows.add((order, "InGame", "ui" if is_used else "database" if order in in_data else "unconfirmed"))
    MANIFEST.write_text("".join("\t".join(row) + "\n" for row in sorted(rows)), encoding="utf-8", newline="\n")
    print(dict(Counter(source for _, _, source in rows)))
    print(*(f"{name} in {state}" for name, state, source in sorted(rows) if source == "unconfirmed"), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
