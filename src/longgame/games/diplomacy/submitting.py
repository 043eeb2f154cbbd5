"""Takes a power's messages or orders onto its desk, and tells it what stood and what did not.

Asking again costs a request. That is worth it for an order or a recipient, which change the game. Any other slip is
left out, recorded and reported, and the decision closes.
"""

from longgame.core.errors import Illegal
from longgame.core.game import Reply
from longgame.core.text import counted
from longgame.games.diplomacy.course import Course
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.manual import phrase
from longgame.games.diplomacy.memory import Jottings
from longgame.games.diplomacy.reading import Reader, diary_entries, province_ordered, read_phase
from longgame.games.diplomacy.state import Desk
from longgame.games.diplomacy.tools import SubmitOrders, Talk
from longgame.games.diplomacy.wording import latest, listed

_ASKED_AGAIN = ("order", "message")
_MOST_REFUSALS = 4000
"""Characters of a reply, enough for a bad order to each of 17 units. The events hold every refusal."""


def talk(course: Course, power: str, call: Talk) -> Reply:
    desk, reader = course.state.desks.setdefault(power, Desk()), Reader(course.state, power)
    desk.letters = reader.letters(call.messages, desk.letters)
    _settle(course, power, reader, Jottings(diary_entries(call.diary)), course.state.rounds_held + 1)
    recipients = listed(letter.to for letter in desk.letters)
    if desk.closed:
        return _reply(desk, reader, f"Sent to {recipients}." if recipients else "You sent nothing.")
    standing = f"Your messages to {recipients} stand, unless you write to them anew. " if recipients else ""
    return _reply(desk, reader, standing + phrase("talk_again"))


def submit_orders(course: Course, power: str, call: SubmitOrders, may_vote: bool) -> Reply:
    board = course.state.board
    _refuse_if_stale(board, call.phase)
    desk, reader = course.state.desks.setdefault(power, Desk()), Reader(course.state, power)
    desk.orders = reader.orders(call.orders, desk.orders)
    if may_vote and call.draw is not None:
        desk.draw = call.draw
    elif call.draw:
        reader.refuse("vote", "draw", "There is no vote on a draw now.")
    _settle(course, power, reader, reader.jottings(call), None)
    lines = [f"{'Your orders' if desk.closed else 'These stand'}: {'; '.join(desk.orders) or 'none'}."]
    lines += _left_out(board, power, desk.orders)
    if not desk.closed:
        lines.append(phrase("order_again"))
    elif desk.draw:
        course.vote(power)
        lines.append("You vote for a draw.")
    return _reply(desk, reader, " ".join(lines))


def _refuse_if_stale(board: Board, phase: str) -> None:
    try:
        meant = read_phase(phase, board.phase) if phase.strip() else board.phase
    except UnknownName as error:
        raise Illegal(f"{error} It is now {board.name}.") from None
    if meant != board.phase:
        raise Illegal(f"These orders are for {meant}, and it is now {board.name}. None was taken.")


def _settle(course: Course, power: str, reader: Reader, jottings: Jottings, round: int | None) -> None:
    """Close the decision unless something must be asked again. Memory waits until then, so that it is written once."""
    desk = course.state.desks[power]
    for refusal in reader.refused:
        course.emit(refusal)
    desk.jottings = desk.jottings.amended(jottings) if desk.jottings else jottings
    desk.closed = not any(refusal.part in _ASKED_AGAIN for refusal in reader.refused)
    if desk.closed:
        course.remember(power, desk.jottings, round)


def _reply(desk: Desk, reader: Reader, text: str) -> Reply:
    lines = [f"Refused {refusal.part}. {refusal.reason}" for refusal in reader.refused]
    return Reply("\n".join([*latest(lines, _MOST_REFUSALS), text]), closes=desk.closed, illegal=bool(lines))


def _left_out(board: Board, power: str, orders: list[str]) -> list[str]:
    due = board.adjustment(power)
    if due:
        missing = abs(due) - len(orders)
        fate = f"{counted(missing, 'build')}, waived" if due > 0 else f"{counted(missing, 'disband')}, chosen for you"
        return [f"Not ordered: {fate}."] * bool(missing)
    ordered = set(map(province_ordered, orders))
    idle = [province for province in board.options(power) if province not in ordered]
    fate = "holding" if board.phase.step is Step.MOVEMENT else "disbanding"
    return [f"Without an order, and so {fate}: {', '.join(idle)}."] * bool(idle)
