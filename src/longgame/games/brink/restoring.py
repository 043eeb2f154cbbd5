"""Reads a snapshot back into a state. msgspec can write a compiled dataclass, but cannot fill one in."""

from typing import Any

from msgspec import convert

from longgame.core.game import Data
from longgame.games.brink.cards import Card, Crisis, Deck
from longgame.games.brink.events import BrinkEvent, Diary, IncidentEnded, PledgeScored
from longgame.games.brink.nations import Edge, Role
from longgame.games.brink.state import Credit, Dossier, Nation, Pledge, Sighting, State, Table, Volley


def restore(snapshot: Data) -> State:
    fields = _typed(
        snapshot,
        table=Data,
        dossiers=dict[Role, Data],
        deck=Deck,
        pledges=list[Pledge],
        log=list[BrinkEvent],
        read=dict[Role, int],
    )
    fields["table"] = _table(fields["table"])
    fields["dossiers"] = {role: _dossier(dossier) for role, dossier in fields["dossiers"].items()}
    return State(**fields)


def _table(stored: Data) -> Table:
    fields = _typed(
        stored,
        nations=dict[Role, Data],
        history=list[IncidentEnded],
        order=tuple[Role, ...],
        still_in=list[Role],
        to_act=list[Role],
        crises=list[Crisis],
        shown=list[Sighting],
        exposed=list[Sighting],
        launch=Volley | None,
    )
    fields["nations"] = {role: Nation(**_typed(nation, edge=Edge)) for role, nation in fields["nations"].items()}
    return Table(**fields)


def _dossier(stored: Data) -> Dossier:
    fields = _typed(
        stored,
        hand=list[Card],
        spied=list[Sighting],
        response=Volley | None,
        diary=list[Diary],
        scored=list[PledgeScored],
        credit_of=dict[Role, Credit],
        credit_with=dict[Role, Credit],
    )
    return Dossier(**fields)


def _typed(stored: Data, **types: Any) -> Data:
    """Each field as the type given for it. The others are whole numbers or flags."""
    return {name: convert(value, types.get(name, int | bool)) for name, value in stored.items()}
