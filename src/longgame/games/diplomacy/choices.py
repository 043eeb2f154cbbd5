"""The choices of a model that answers under a schema."""

from longgame.core.game import Brief
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCES
from longgame.games.diplomacy.tools import ALL, SubmitOrders, Talk
from longgame.games.diplomacy.view import View


def with_choices(view: View, text: str) -> Brief:
    board = view.board
    others = [power for power in POWERS if power != view.role]
    everyones = [orders for power in POWERS for orders in board.legal_orders(power).values()]
    choices = {"try_orders:orders": _merged(everyones), "look_up:power": others, "look_up:province": list(PROVINCES)}
    lengths = {"try_orders:orders": len(everyones)}
    if not everyones:
        del choices["try_orders:orders"]
    if view.talking:
        choices["messages.to"] = [*(power for power in others if power not in board.eliminated), ALL]
        choices["messages.promises.order"] = _merged(list(board.legal_orders(view.role).values()))
        choices["messages.promises.stay_out"] = list(PROVINCES)
        return Brief(text, Talk.name, choices, lengths)

    choices |= {"phase": [board.name], "relationships.power": others}
    if not view.may_vote:
        choices["draw"] = []
    if not view.summary_due:
        choices["summary"] = []
    if slots := _order_slots(board, view.role):
        return Brief(text, SubmitOrders.name, choices, lengths, slots={"orders": slots})
    return Brief(text, SubmitOrders.name, choices, lengths | {"orders": 0})


def _order_slots(board: Board, power: str) -> list[list[str]]:
    """One for each unit, or in winter for each build or disband.

    A winter's orders come in the order of their provinces, so each slot leaves out those that the others need.
    """
    options = list(board.legal_orders(power).values())
    count = min(abs(board.adjustment(power)) or len(options), len(options))
    spare = len(options) - count
    return [_merged(options[index : index + spare + 1]) for index in range(count)]


def _merged(lists: list[list[str]]) -> list[str]:
    return list(dict.fromkeys(order for orders in lists for order in orders))
