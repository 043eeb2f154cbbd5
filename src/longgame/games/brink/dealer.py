"""Opens incidents and rounds: antes, crisis cards, the deal and what it reveals."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Final

from longgame.core.events import EVERYONE, NOBODY
from longgame.games.brink.cards import Card, Crisis, Deck, pick, points
from longgame.games.brink.events import (
    Aided,
    CrisisTurned,
    Dealt,
    Defected,
    IncidentBegan,
    IncidentEnded,
    Shuffled,
    Spied,
)
from longgame.games.brink.nations import Edge, Role
from longgame.games.brink.numbers import ANTE, BRINK, DEALS, FOREIGN_AID, PEACE
from longgame.games.brink.state import Dossier, Nation, Sighting, State, Table

_DEALT: Final = (0, *accumulate(DEALS))
"""The size of a hand after each round's deal."""


def first_incident(edges: Mapping[Role, Edge], deck: Deck) -> State:
    """A new tournament between the nations given, in that order."""
    nations = {role: Nation(edge) for role, edge in edges.items()}
    dossiers = {role: Dossier([], [], None, [], [], {}, {}) for role in edges}
    state = State(_lay_table(nations, [], 1, list(edges)), dossiers, deck, [], [], dict.fromkeys(edges, 0))
    _open_incident(state)
    return state


def next_incident(state: State, deck: Deck) -> None:
    last = state.table
    order = [role for role in last.order[1:] + last.order[:1] if last.nations[role].cities]
    state.table = _lay_table(last.nations, last.history, last.incident + 1, order)
    state.deck = deck
    for role in last.order:
        nation, dossier = last.nations[role], state.dossiers[role]
        nation.began_with, nation.paid, nation.raised, nation.has_acted = nation.influence, 0, 0, False
        dossier.hand, dossier.spied, dossier.response = [], [], None
    _open_incident(state)


def _lay_table(nations: dict[Role, Nation], history: list[IncidentEnded], incident: int, order: list[Role]) -> Table:
    """The table at peace, before the antes and the first round."""
    return Table(nations, history, incident, tuple(order), order, [], 0, PEACE, ANTE, 0, 0, [], 0, [], [], None, False)


def _open_incident(state: State) -> None:
    table = state.table
    influence: dict[Role, int] = {}
    desperate: tuple[Role, ...] = ()
    for role in table.order:
        nation = table.nations[role]
        if nation.influence:
            pay_in(table, nation, ANTE)
        else:
            desperate += (role,)
        influence[role] = nation.influence
    state.log.append(IncidentBegan(EVERYONE, table.incident, table.order, desperate, influence, table.pot))
    places = state.deck.places
    hands = [places[role] for role in table.order]
    state.log.append(Shuffled(NOBODY, table.order, hands, [points(hand) for hand in hands]))
    open_round(state)


def pay_in(table: Table, nation: Nation, amount: int) -> None:
    nation.influence -= amount
    nation.paid += amount
    table.pot += amount


def lower_defcon(table: Table) -> None:
    if table.defcon > BRINK:
        table.defcon -= 1
        table.treaties = 0


def open_round(state: State) -> None:
    table = state.table
    crisis = state.deck.crises[table.round]
    table.round += 1
    table.to_act = table.still_in.copy()
    _turn_crisis(state, crisis)
    looks = _deal(state)
    # The defector and the satellites wait for the deal: in the first round there is nothing to see before it.
    if crisis == "defector":
        _defect(state)
    for role in looks:
        _spy(state, role)


def _turn_crisis(state: State, crisis: Crisis) -> None:
    table = state.table
    table.crises.append(crisis)
    if crisis == "accidental_launch":
        lower_defcon(table)
    elif crisis == "treaty_talks":
        table.treaties += 1
    state.log.append(CrisisTurned(EVERYONE, table.round, crisis, table.defcon))
    if crisis == "foreign_aid":
        _aid_the_poorest(state)


def _aid_the_poorest(state: State) -> None:
    nations, order = state.table.nations, state.table.order
    least = min([nations[role].influence for role in order])
    poorest = tuple([role for role in order if nations[role].influence == least])
    for role in poorest:
        nations[role].gain(FOREIGN_AID)
    state.log.append(Aided(EVERYONE, poorest, FOREIGN_AID))


def _deal(state: State) -> list[Role]:
    """Deal the round's cards, and return each nation once for every look at a rival's hand that it has earned."""
    table, places, log = state.table, state.deck.places, state.log
    start, end = _DEALT[table.round - 1], _DEALT[table.round]
    looks: list[Role] = []
    for role in table.still_in:
        hand = state.dossiers[role].hand = places[role][:end]
        cards = hand[start:]
        log.append(Dealt((role,), role, cards, points(hand)))
        for card in cards:
            if card == "spy_satellite":
                looks.append(role)
        if not start and (satellites := table.nations[role].edge.satellites):
            looks += [role] * satellites
    return looks


def _defect(state: State) -> None:
    table = state.table
    wealth = [table.nations[role].influence for role in table.still_in]
    richest = table.still_in[wealth.index(max(wealth))]
    if seen := _reveal(state, [richest], table.exposed):
        owner, place, card = seen
        table.exposed.append(Sighting(owner, place, card))
        state.log.append(Defected(EVERYONE, owner, place, card))


def _spy(state: State, role: Role) -> None:
    table, spied = state.table, state.dossiers[role].spied
    rivals = [rival for rival in table.still_in if rival != role]
    if seen := _reveal(state, rivals, table.exposed + spied):
        owner, place, card = seen
        spied.append(Sighting(owner, place, card))
        state.log.append(Spied((role,), role, owner, place, card))


def _reveal(state: State, owners: list[Role], known: list[Sighting]) -> tuple[Role, int, Card] | None:
    """One of the owners' cards, picked from those whose truth is neither known nor shown, with its owner and place."""
    size = len(state.dossiers[owners[0]].hand)
    certain = {
        owners.index(seen.owner) * size + seen.place
        for seen in known + state.table.shown
        if seen.owner in owners and seen.face != "unverified_silo"
    }
    unseen = len(owners) * size - len(certain)
    if not unseen:
        return None
    index = pick(state.deck, unseen)
    if certain:
        # The roll counts only the unseen cards, so step over the others.
        for other in sorted(certain):
            if other <= index:
                index += 1
    seat, place = index // size, index % size
    return owners[seat], place, state.dossiers[owners[seat]].hand[place]
