"""What one nation knows when it must decide."""

from msgspec import Struct

from longgame.games.brink.legal import Legal, legal_moves
from longgame.games.brink.nations import Role
from longgame.games.brink.state import Dossier, Nation, Pledge, State, Table


class View(Struct, frozen=True, gc=False):
    """It shares the table and the dossier with the game, which keeps bots quick: read it, and only until the call."""

    role: Role
    incidents: int
    table: Table
    dossier: Dossier
    pledges: list[Pledge]
    """The open pledges made by it or to it."""
    legal: Legal

    @property
    def nation(self) -> Nation:
        return self.table.nations[self.role]


def view_of(state: State, role: Role, incidents: int) -> View:
    pledges = [pledge for pledge in state.pledges if role in (pledge.role, pledge.to)] if state.pledges else []
    return View(role, incidents, state.table, state.dossiers[role], pledges, legal_moves(state.table, role))
