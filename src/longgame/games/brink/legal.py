"""What a nation may do. Briefs, bots, options and calls all go by `legal_moves`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from longgame.core.errors import Illegal
from longgame.games.brink.cards import Card
from longgame.games.brink.nations import Role
from longgame.games.brink.numbers import BRINK, DESPERATE_RAISE, ELECTION_FOLD_FEE, FOLD_FEE, MAX_RAISE
from longgame.games.brink.state import Table
from longgame.games.brink.tools import Act, Action, Respond, Response

_RAISES: Final = tuple(range(1, MAX_RAISE + 1))


@dataclass
class Legal:
    """The moves open to a nation that must decide."""

    actions: tuple[Action | Response, ...]
    price: int = 0
    """What staying in costs, which is no more than it has."""
    fee: int = 0
    amounts: tuple[int, ...] = ()
    targets: tuple[Role, ...] = ()
    forced: bool = False
    """It must make the raise of a desperate nation."""

    def text(self) -> str:
        aim = f"targets from {', '.join(self.targets)}"
        if "hold" in self.actions:
            return f"hold; fire ({aim})"
        if self.forced:
            return f"raise (amount {DESPERATE_RAISE}, at no cost), which desperation forces on you"
        moves = [f"call (pay {self.price})" if self.price else "check (pay 0)"]
        if self.amounts:
            amount = f"1 to {self.amounts[-1]}" if len(self.amounts) > 1 else "1"
            moves.append(f"raise (amount {amount}; pay {f'{self.price} + ' if self.price else 'the '}amount)")
        moves.append(f"fold (pay {self.fee})")
        if self.targets:
            moves.append(f"launch (pay all; {aim})")
        return "; ".join(moves)


def legal_moves(table: Table, role: Role) -> Legal:
    if table.launch:
        return Legal(("hold", "fire"), 0, 0, (), rivals_in(table, role))
    nation = table.nations[role]
    influence, owed = nation.influence, table.stake - nation.paid
    fee = (ELECTION_FOLD_FEE if "election_year" in table.crises else FOLD_FEE) - nation.edge.fold_discount
    price, fee = owed if owed < influence else influence, fee if fee < influence else influence
    if table.defcon == BRINK:
        return Legal(("check", "call", "fold", "launch"), price, fee, (), rivals_in(table, role))
    if not nation.has_acted and nation.desperate:
        return Legal(("raise",), amounts=(DESPERATE_RAISE,), forced=True)
    spare = influence - owed - 1
    if spare < 1:
        return Legal(("check", "call", "fold"), price, fee)
    return Legal(("check", "call", "raise", "fold"), price, fee, _RAISES[:spare])


def rivals_in(table: Table, role: Role) -> tuple[Role, ...]:
    return tuple([rival for rival in table.still_in if rival != role])


def reachable(table: Table, role: Role) -> tuple[Role, ...]:
    """Whom the nation can send a hotline message. Rivals that have folded still listen."""
    return () if "hotline_down" in table.crises else tuple([rival for rival in table.order if rival != role])


def check_act(legal: Legal, hand: Sequence[Card], call: Act) -> None:
    """Raises `Illegal` unless the move may be made. Talk never makes it illegal, nor does an idle parameter."""
    action = call.action
    if action not in legal.actions:
        raise _refusal(_why_not(legal, action), legal)
    if action == "raise" and (amount := call.amount) is not None and amount not in legal.amounts:
        raise _refusal("You cannot raise by that amount", legal)
    if action == "launch":
        _check_targets(legal, call.targets)
    if call.show and call.show not in hand:
        bluff = " To pass a dud off as a silo, show dud." if call.show == "missile_silo" and "dud" in hand else ""
        raise Illegal(f"You hold no {call.show}. Show one of {', '.join(dict.fromkeys(hand))}, or nothing.{bluff}")


def check_response(legal: Legal, call: Respond) -> None:
    if call.action not in legal.actions:
        raise _refusal("No one has launched, so call act", legal)
    if call.action == "fire":
        _check_targets(legal, call.targets)


def aim(legal: Legal, targets: Sequence[Role]) -> tuple[Role, ...]:
    """The targets of a checked call. One named twice counts once, and a lone rival needs no naming."""
    return tuple(dict.fromkeys(targets)) or legal.targets


def _check_targets(legal: Legal, targets: Sequence[Role]) -> None:
    if not targets and len(legal.targets) > 1:
        raise _refusal("Name one or more targets", legal)
    for target in targets:
        if target not in legal.targets:
            raise _refusal(f"You cannot target {target}, which is not a rival still in", legal)


def _why_not(legal: Legal, action: Action) -> str:
    if "hold" in legal.actions:
        return "A launch has been declared, so call respond"
    if legal.forced:
        return "You began this incident with no influence, so you must raise first"
    if action == "launch":
        return f"You can launch only at DEFCON {BRINK}"
    if "launch" in legal.actions:
        return f"No one can raise at DEFCON {BRINK}"
    return "A raise must leave you at least 1 influence"


def _refusal(reason: str, legal: Legal) -> Illegal:
    return Illegal(f"{reason}. Legal: {legal.text()}.")
