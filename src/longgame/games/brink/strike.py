"""Resolves a launch: who fires, what is stopped, what lands and who falls."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Final

from longgame.core.events import EVERYONE
from longgame.games.brink.cards import ARSENAL, Card
from longgame.games.brink.events import Disarmed, Eliminated, Struck, Warhead
from longgame.games.brink.nations import Role
from longgame.games.brink.numbers import FALLOUT
from longgame.games.brink.state import State, Table, Volley

_FLYING_ORDER: Final = {card: place for place, card in enumerate(ARSENAL) if ARSENAL[card].cities}


def warheads(hand: Iterable[Card]) -> list[Card]:
    """The hand's warheads, the largest first."""
    return sorted([card for card in hand if card in _FLYING_ORDER], key=_FLYING_ORDER.__getitem__)


def strike(state: State, launch: Volley, responses: Sequence[Volley]) -> dict[Role, int]:
    """Play out the exchange and return the cities that each nation lost."""
    table = state.table
    arms = {role: warheads(state.dossiers[role].hand) for role in table.still_in}
    if "first_strike" in arms[launch.role]:
        arms[launch.targets[0]] = _disarm(state, launch, arms[launch.targets[0]])
    flying = [
        Warhead(volley.role, card, target)
        for volley in (launch, *responses)
        for card, target in zip(arms[volley.role], cycle(volley.targets))
    ]
    _raise_shields(state, flying)
    fallout, lost = _land(table, flying)
    state.log.append(Struck(EVERYONE, flying, fallout, lost, table.pot + table.fees))
    for role in table.still_in:
        if not table.nations[role].cities:
            _eliminate(state, role, launch)
    return lost


def _disarm(state: State, launch: Volley, arms: list[Card]) -> list[Card]:
    """The warheads that survive a first strike."""
    destroyed: list[Card] = [card for card in arms if card != "ballistic_sub"]
    if destroyed:
        state.log.append(Disarmed(EVERYONE, launch.role, launch.targets[0], destroyed))
    return [card for card in arms if card == "ballistic_sub"]


def _raise_shields(state: State, flying: list[Warhead]) -> None:
    table = state.table
    shields = {
        role: state.dossiers[role].hand.count("abm_shield") + table.nations[role].edge.shields
        for role in table.still_in
    }
    stoppable = [warhead for warhead in flying if shields[warhead.target] and warhead.card != "ballistic_sub"]
    for warhead in sorted(stoppable, key=_blast, reverse=True):
        if shields[warhead.target]:
            shields[warhead.target] -= 1
            warhead.stopped = True


def _blast(warhead: Warhead) -> int:
    return ARSENAL[warhead.card].cities


def _land(table: Table, flying: list[Warhead]) -> tuple[dict[Role, int], dict[Role, int]]:
    """Destroy cities, and return each nation's fallout and whole loss."""
    blast = dict.fromkeys(table.still_in, 0)
    landed = blast.copy()
    for warhead in flying:
        if not warhead.stopped:
            blast[warhead.target] += _blast(warhead)
            landed[warhead.owner] += 1
    fallouts: dict[Role, int] = {}
    losses: dict[Role, int] = {}
    for role in table.still_in:
        nation = table.nations[role]
        if fallout := max(0, FALLOUT * landed[role] - nation.edge.shelters):
            fallouts[role] = fallout
        if loss := min(nation.cities, blast[role] + fallout):
            losses[role] = loss
            nation.cities -= loss
    return fallouts, losses


def _eliminate(state: State, role: Role, launch: Volley) -> None:
    table = state.table
    nation, declarer = table.nations[role], table.nations[launch.role]
    heir = launch.role if declarer.cities and role in launch.targets else None
    state.log.append(Eliminated(EVERYONE, role, nation.influence, heir))
    if heir:
        declarer.influence += nation.influence
    nation.influence, nation.fell = 0, table.incident
