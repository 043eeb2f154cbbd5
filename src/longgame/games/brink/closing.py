"""Ends an incident: by showdown, by walkover or by launch."""

from collections.abc import Sequence
from typing import Final

from longgame.core.events import EVERYONE
from longgame.games.brink import pledges
from longgame.games.brink.cards import points
from longgame.games.brink.events import Awarded, IncidentEnded, Outcome, Responded, Revealed, TreatyHeld
from longgame.games.brink.nations import Role
from longgame.games.brink.numbers import TREATY_BONUS
from longgame.games.brink.pots import share_out
from longgame.games.brink.state import State, Volley
from longgame.games.brink.strike import strike

HISTORY: Final = 6
"""How many past incidents the table remembers."""


def showdown(state: State) -> None:
    hands: dict[Role, int] = {}
    for role in state.table.still_in:
        hand = state.dossiers[role].hand
        hands[role] = points(hand)
        state.log.append(Revealed(EVERYONE, role, hand.copy(), hands[role]))
    _award(state, hands)
    _end(state, hands, {})


def walkover(state: State) -> None:
    """The last nation in wins, and keeps its cards to itself."""
    _award(state, {state.table.still_in[0]: 0})
    _end(state, {}, {})


def exchange(state: State, launch: Volley, responses: Sequence[Volley]) -> None:
    for response in responses:
        state.log.append(Responded(EVERYONE, response.role, "fire" if response.targets else "hold", response.targets))
        if state.pledges:
            pledges.weigh_response(state, response)
    _end(state, {}, strike(state, launch, responses))


def _award(state: State, hands: dict[Role, int]) -> None:
    table = state.table
    nations = table.nations
    payout = share_out({role: nations[role].paid for role in table.order}, hands, table.fees)
    won, returned = payout.won, payout.returned
    for role, amount in won.items():
        nations[role].gain(amount)
    for role, amount in returned.items():
        nations[role].gain(amount)
    state.log.append(Awarded(EVERYONE, won, returned, payout.burned))
    if table.treaties:
        _honour_treaties(state)


def _honour_treaties(state: State) -> None:
    table = state.table
    banked = {role: table.treaties * (TREATY_BONUS + table.nations[role].edge.treaty_bonus) for role in table.still_in}
    for role, amount in banked.items():
        table.nations[role].gain(amount)
    state.log.append(TreatyHeld(EVERYONE, banked))


def _end(state: State, hands: dict[Role, int], lost: dict[Role, int]) -> None:
    table, launch = state.table, state.table.launch
    if state.pledges:
        pledges.score_the_rest(state)
    influence: dict[Role, int] = {}
    gains: dict[Role, int] = {}
    for role in table.order:
        nation = table.nations[role]
        influence[role], gains[role] = nation.influence, nation.influence - nation.began_with
    outcome: Outcome = "launch" if launch else "showdown" if hands else "walkover"
    declarer, targets = (launch.role, launch.targets) if launch else (None, ())
    still_in = tuple(table.still_in)
    ended = IncidentEnded(
        EVERYONE, table.incident, outcome, table.defcon, still_in, hands, declarer, targets, lost, gains, influence
    )
    state.log.append(ended)
    table.history.append(ended)
    del table.history[:-HISTORY]
    table.pot, table.fees, table.to_act, table.ended = 0, 0, [], True
