"""Draws the viewer's maps from Natural Earth's land, which is in the public domain (naturalearthdata.com)."""

import argparse
import json
from pathlib import Path
from typing import Any

from shapely.errors import GEOSException

from maps.drawings import europe, world_outline
from maps.natural_earth import read_land

WEB = Path(__file__).parents[1] / "src" / "longgame" / "web"
_HEADING = "// Drawn by `python -m maps`: do not edit. The coasts are simplified from Natural Earth (public domain)."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m maps", description=__doc__)
    parser.add_argument("land", type=Path, help="Natural Earth's 1:50m land as GeoJSON: ne_50m_land.geojson")
    parser.add_argument("--out", type=Path, default=WEB, help="the folder to write under (default: the viewer's)")
    arguments = parser.parse_args()
    try:
        world = read_land(arguments.land)
    except (OSError, UnicodeDecodeError, GEOSException) as error:
        parser.error(f"{arguments.land} cannot be read as GeoJSON: {error}")
    try:
        board = europe(world)
    except ValueError as error:
        parser.error(f"{arguments.land} and europe.toml do not make a board. {error}")
    write_module(arguments.out / "stages" / "diplomacy" / "europe.js", board)
    write_module(arguments.out / "stages" / "brink" / "world.js", world_outline(world))


def write_module(path: Path, drawing: dict[str, Any]) -> None:
    """A module, since a stage fetches nothing. After `export default` it is plain JSON, with a line for each part."""
    text = json.dumps(drawing, separators=(",", ":")).replace(']],"', ']],\n"').replace('},"', '},\n"')
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{_HEADING}\nexport default {text};\n", encoding="utf-8", newline="\n")
    print(f"{path}: {len(text) // 1000} kB")


if __name__ == "__main__":
    main()
