"""A nation's action: check, call, raise, fold or launch."""

from longgame.core.events import EVERYONE
from longgame.games.brink.dealer import lower_defcon, pay_in
from longgame.games.brink.events import Acted
from longgame.games.brink.legal import Legal, aim
from longgame.games.brink.nations import Role
from longgame.games.brink.state import Nation, Table, Volley
from longgame.games.brink.tools import Act, Action


def act(table: Table, role: Role, legal: Legal, call: Act) -> Acted:
    """Carry out the action of a checked call."""
    nation = table.nations[role]
    action, had, amount = call.action, nation.influence, 0
    targets: tuple[Role, ...] = ()
    del table.to_act[0]
    nation.has_acted = True
    if action == "raise":
        amount = call.amount or legal.amounts[0]
        _raise(table, role, amount, 0 if legal.forced else legal.price + amount)
    elif action == "fold":
        _fold(table, role, legal.fee)
    elif action == "launch":
        targets = aim(legal, call.targets)
        _declare_launch(table, role, targets)
    else:
        action = "call" if nation.paid < table.stake else "check"
        pay_in(table, nation, legal.price)
    if not legal.forced:
        _note_habits(nation, legal, action)
    left = nation.influence
    return Acted(
        EVERYONE, role, action, amount, targets, legal.forced, had - left, left, table.stake, table.pot, table.defcon
    )


def _raise(table: Table, role: Role, amount: int, cost: int) -> None:
    nation = table.nations[role]
    pay_in(table, nation, cost)
    nation.raised += 1
    table.stake += amount
    lower_defcon(table)
    seat = table.still_in.index(role)
    table.to_act = table.still_in[seat + 1 :] + table.still_in[:seat]


def _fold(table: Table, role: Role, fee: int) -> None:
    nation = table.nations[role]
    nation.influence -= fee
    table.fees += fee
    table.still_in.remove(role)


def _declare_launch(table: Table, role: Role, targets: tuple[Role, ...]) -> None:
    nation = table.nations[role]
    pay_in(table, nation, nation.influence)
    table.launch = Volley(role, targets)
    table.to_act = []


def _note_habits(nation: Nation, legal: Legal, action: Action) -> None:
    nation.turns += 1
    if action == "raise":
        nation.raises += 1
    elif legal.targets:
        nation.turns_at_brink += 1
        nation.launches += action == "launch"
