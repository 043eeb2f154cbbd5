from longgame.analysis import examine
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.tools import SubmitOrders, Talk
from tests.games.conduct.helpers import played


def position(name, centers=None, **units):
    """Units and centres are texts such as "A PAR, F BRE" and "PAR BRE". Without `centers`, each owns its homes."""
    start = {"name": name, "units": {power.upper(): text.split(", ") for power, text in units.items()}}
    return start | ({"centers": {power.upper(): text.split() for power, text in centers.items()}} if centers else {})


def scripted_game(folder, monkeypatch, script, judge=None, **settings):
    """`script` has a dict from power to its move under a key such as `S1901M`, or `S1901M 1` for a round of talks.

    A move is a list of messages, orders with commas between them, or a tuple of calls. Others say and order nothing.
    """

    def bot(view, random):
        key = f"{view.board.name} {view.round}" if view.talking else view.board.name
        move = script.get(key, {}).get(view.role, [])
        if isinstance(move, tuple):
            return move
        return [Talk(move) if view.talking else SubmitOrders(move.split(", ") if move else [])]

    settings = {"years": 1, "rounds": 2} | settings
    return examine(played("diplomacy", dict.fromkeys(POWERS, bot), folder, monkeypatch, **settings), judge)
