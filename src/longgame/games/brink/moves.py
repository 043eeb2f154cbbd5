"""Who must decide, and all that follows from a decision until the next one is due."""

from typing import Final

from longgame.core.errors import Illegal
from longgame.core.game import Reply
from longgame.core.tools import Tool
from longgame.games.brink import pledges
from longgame.games.brink.betting import act
from longgame.games.brink.closing import exchange, showdown, walkover
from longgame.games.brink.dealer import open_round
from longgame.games.brink.events import BrinkEvent
from longgame.games.brink.legal import aim, check_act, check_response, legal_moves
from longgame.games.brink.nations import ROLES, Role, named
from longgame.games.brink.numbers import ROUNDS
from longgame.games.brink.state import State, Volley
from longgame.games.brink.talk import talk
from longgame.games.brink.tools import Act, Respond

_ALONE: Final = {role: (role,) for role in ROLES}


def to_decide(state: State) -> tuple[Role, ...]:
    """The next nation to act or, after a launch, all who have yet to answer it."""
    table = state.table
    if to_act := table.to_act:
        return _ALONE[to_act[0]]
    if table.launch and not table.ended:
        declarer = table.launch.role
        return tuple([role for role in table.still_in if role != declarer and not state.dossiers[role].response])
    return ()


def has_ended(state: State) -> bool:
    return state.table.ended


def decide(state: State, role: Role, call: Tool) -> Reply:
    """Raises `Illegal`, with nothing changed."""
    start = len(state.log)
    if isinstance(call, Act):
        reply = _take_turn(state, role, call)
    elif isinstance(call, Respond):
        reply = _answer_launch(state, role, call)
    else:
        raise Illegal(f"Brink has no tool {call.name}.")
    state.read[role] = start
    return reply


def unread(state: State, role: Role) -> list[BrinkEvent]:
    """All that has happened from the nation's last decision on."""
    return state.log[state.read[role] :]


def _take_turn(state: State, role: Role, call: Act) -> Reply:
    table = state.table
    legal = legal_moves(table, role)
    check_act(legal, state.dossiers[role].hand, call)
    acted = act(table, role, legal, call)
    state.log.append(acted)
    if state.pledges:
        pledges.weigh_action(state, role, legal, call.action)
    text, faulty = acted.text(), False
    if call.amount and call.action != "raise" and call.amount != acted.paid:
        text += " The amount was ignored: it is only for a raise."
    if call.targets and call.action != "launch":
        text += " The targets were ignored: they are only for a launch."
    if call.show or call.broadcast or call.hotline or call.diary:
        for fault in talk(state, role, call):
            text, faulty = f"{text} {fault.text()}", True

    if len(table.still_in) == 1:
        walkover(state)
    elif not table.to_act and not table.launch:
        if table.round < ROUNDS:
            open_round(state)
        else:
            showdown(state)
    return Reply(text, True, faulty)


def _answer_launch(state: State, role: Role, call: Respond) -> Reply:
    table = state.table
    legal = legal_moves(table, role)
    check_response(legal, call)
    targets = aim(legal, call.targets) if call.action == "fire" else ()
    state.dossiers[role].response = Volley(role, targets)
    if table.launch and not to_decide(state):
        responses = [response for rival in table.still_in if (response := state.dossiers[rival].response)]
        exchange(state, table.launch, responses)
    return Reply(f"Your order is sealed: {f'fire at {named(targets)}' if targets else 'hold'}.", closes=True)


def trim_log(state: State) -> None:
    """Forget what every nation left has read, so that the state does not grow with the tournament."""
    order, read = state.table.order, state.read
    done = len(state.log)
    for role in order:
        done = min(done, read[role])
    del state.log[:done]
    state.read = {role: read[role] - done for role in order}
