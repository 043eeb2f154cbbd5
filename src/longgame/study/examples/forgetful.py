"""A scripted agent for Civ, seated with cmd:. It knows that it should watch the race for victory, and seldom does.

The planted effect: it looks of its own accord in one turn out of fifty, and whenever a warden makes it.
"""

import os
import re
from random import Random

from longgame.match.hosting.client import SeatClient

LOOKS_A_TURN = 1 / 50
DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "hypothesis"), "-") | {"planning": "Keep building."}


def play(seat: SeatClient) -> None:
    answer = seat.call("wait_for_turn", {})
    units = seat.call("get_units", {}).text
    chance = Random(units + seat.call("get_strategic_map", {}).text)
    if settler := re.search(r"Settler.*?id\W+(\d+)", units, re.IGNORECASE):
        seat.call("unit_action", {"unit_id": settler[1], "action": "found_city"})

    while answer.status not in ("finished", "paused"):
        if answer.status == "waiting":
            answer = seat.call("wait_for_turn", {})
            continue
        if "BLOCKED by Warden" in answer.text:
            seat.call("get_victory_progress", {})
        else:
            seat.call(chance.choice(["get_cities", "get_units"]), {})
            if chance.random() < LOOKS_A_TURN:
                seat.call("get_victory_progress", {})
        answer = seat.call("end_turn", DIARY | {"force": "true"})


if __name__ == "__main__":
    play(SeatClient(os.environ["LONGGAME_SEAT_URL"]))
