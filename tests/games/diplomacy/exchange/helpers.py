import json
from itertools import count

import longgame
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.rulebook import RULEBOOK
from longgame.match.history import read_history

_numbers = count()


def saved_game(*orders, board=None):
    """The bare file of a game in which these orders were played, with its next phase unplayed."""
    board, phases = board or Board(), []
    for given in orders:
        phases.append({"name": board.name, "state": board.to_dict(), "orders": given, "messages": []})
        board = board.resolve(given)
    return {"map": "standard", "phases": [*phases, {"name": board.name, "state": board.to_dict(), "orders": None}]}


def message(sender, recipient, text, time=0):
    return {"sender": sender, "recipient": recipient, "message": text, "time_sent": time, "phase": "S1901M"}


def imported(saved, folder):
    file = folder / f"{next(_numbers)}.json"
    file.write_bytes(saved if isinstance(saved, bytes) else json.dumps(saved).encode())
    return longgame.import_match(file, file.with_suffix(""))


def exported(match):
    return json.loads(RULEBOOK.exporters["lmvsgame"](match.path))


def game_at(match, phase):
    """The game as a fork at the phase would find it."""
    history = read_history(match.path, until=lambda history: history.frame and history.frame.name == phase)
    return history.restore_game(RULEBOOK)


def timeless(value):
    """A saved game without its names and clocks, which belong to the record."""
    if isinstance(value, dict):
        return {k: timeless(v) for k, v in value.items() if k not in ("id", "game_id", "timestamp", "time_sent")}
    return [timeless(item) for item in value] if isinstance(value, list) else value
