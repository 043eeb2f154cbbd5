"""Puts the outcome of a movement phase into words, order by order."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from longgame.games.diplomacy.engine.movement import Battle, supported_province
from longgame.games.diplomacy.engine.orders import Convoy, Hold, Move, Order, Support, SupportHold, SupportMove, Waive
from longgame.games.diplomacy.engine.phases import Phase
from longgame.games.diplomacy.engine.results import Outcome, Result, names
from longgame.games.diplomacy.engine.units import Unit


class _Verdict(Struct, frozen=True):
    outcome: Outcome = Outcome.SUCCEEDED
    reason: str = ""
    by: tuple[Unit, ...] = ()


_SUCCESS = _Verdict()


class MovementReport(Struct, frozen=True):
    """`units` stand as before the phase. `retreating` are the provinces of dislodged units with somewhere to go."""

    phase: Phase
    units: Mapping[str, Unit]
    orders: list[Order]
    battle: Battle
    retreating: Collection[str]

    def results(self) -> list[Result]:
        given = {order.unit.province: order for order in self.orders if not isinstance(order, Waive)}
        return [self._result(unit, given.get(province)) for province, unit in self.units.items()]

    def _result(self, unit: Unit, order: Order | None) -> Result:
        verdict = self._verdict(order)
        outcome, reasons = verdict.outcome, [verdict.reason]
        attacker = self.units.get(self.battle.dislodged.get(unit.province, ""))
        trapped = attacker is not None and unit.province not in self.retreating
        if attacker:
            outcome = Outcome.DISLODGED if outcome is Outcome.SUCCEEDED else outcome
            reasons.append(f"dislodged by {attacker}")
        if trapped:
            reasons.append("disbanded with nowhere to retreat")
        return Result(
            self.phase,
            self.battle.occupiers[unit.province],
            order or Hold(unit),
            outcome,
            reason="; ".join(filter(None, reasons)),
            by=verdict.by,
            dislodged_by=attacker,
            disbanded=trapped,
            given=order is not None,
        )

    def _verdict(self, order: Order | None) -> _Verdict:
        match order:
            case None:
                return _Verdict(reason="held for want of an order")
            case Move():
                return self._move(order.unit.province)
            case SupportHold() | SupportMove():
                return self._support(order)
            case Convoy():
                return self._convoy(order)
        return _SUCCESS

    def _move(self, origin: str) -> _Verdict:
        battle = self.battle
        if origin in battle.moved:
            return _SUCCESS
        if origin in battle.stranded:
            return self._stranding(origin)
        target = battle.targets[origin]
        blocked = battle.obstacle(origin, battle.backing, battle.backing) == target
        rivals = self._units(battle.rivals(origin, 1 + len(battle.backing.get(origin, ())), battle.backing))
        reasons = [self._blockade(origin, target)] if blocked else []
        for rival in rivals:
            if rival.province in battle.moved:
                return _Verdict(Outcome.BOUNCED, f"bounced by {rival}, which took {target} with more support", (rival,))
        if rivals:
            reasons.append(f"with {names(rivals)}")
        by = (self.units[target], *rivals) if blocked else rivals
        return _Verdict(Outcome.BOUNCED, "bounced " + " and ".join(reasons), by)

    def _blockade(self, origin: str, target: str) -> str:
        battle, defender = self.battle, self.units[target]
        if battle.head_to_head(origin):
            return f"head to head with {defender}"
        if battle.occupiers[target] == battle.occupiers[origin] and origin in battle.backing:
            return f"off {defender} (a power cannot dislodge its own unit)"
        return f"off {defender} (its move failed)" if target in battle.moves else f"off {defender}"

    def _stranding(self, army: str) -> _Verdict:
        battle = self.battle
        if not battle.has_route(army, battle.convoyed[army]):
            reason = f"no convoy: no chain of fleets was ordered to carry {self.units[army]} to {battle.targets[army]}"
            return _Verdict(Outcome.NO_CONVOY, reason)
        if army in battle.paradoxical:
            reason = "no convoy: the landing would decide the fate of its own fleets, a paradox in which convoys fail"
            return _Verdict(Outcome.NO_CONVOY, reason)
        sunk = sorted(battle.convoyed[army].intersection(battle.dislodged))
        attackers = self._units(battle.dislodged[fleet] for fleet in sunk)
        reason = f"no convoy: {names(attackers)} dislodged {names(self._units(sunk))}"
        return _Verdict(Outcome.NO_CONVOY, reason, attackers)

    def _support(self, order: Support) -> _Verdict:
        battle, here, aided = self.battle, order.unit.province, order.aided.province
        if not battle.matches(order):
            return self._mismatch(order.aided)
        if aided in battle.stranded:
            stranding = self._stranding(aided)
            if battle.has_route(aided, battle.convoyed[aided]):
                return stranding
            return _Verdict(Outcome.VOID, f"void: {order.aided} had no convoy")
        if here not in battle.backing.get(aided, ()):
            cutters = self._units(battle.cutters(order) or [battle.dislodged[here]])
            return _Verdict(Outcome.CUT, f"cut by {names(cutters)}", cutters)
        target = supported_province(order)
        against_own_unit = isinstance(order, SupportMove) and battle.occupiers.get(target) == battle.occupiers[here]
        if against_own_unit and target not in battle.moved:
            return _Verdict(Outcome.VOID, f"void against {self.units[target]}: no power helps to dislodge its own unit")
        return _SUCCESS

    def _convoy(self, order: Convoy) -> _Verdict:
        battle, army = self.battle, order.aided.province
        if not battle.matches(order):
            return self._mismatch(order.aided)
        if army not in battle.convoyed:
            return _Verdict(Outcome.VOID, f"void: {order.aided} went over land")
        if order.unit.province in battle.dislodged or army not in battle.stranded:
            return _SUCCESS
        stranding = self._stranding(army)
        return _Verdict(Outcome.DISRUPTED, stranding.reason) if army in battle.paradoxical else stranding

    def _mismatch(self, aided: Unit) -> _Verdict:
        move = self.battle.moves.get(aided.province)
        deed = f"was ordered to {move.destination}" if move else "was not ordered to move"
        return _Verdict(Outcome.VOID, f"void: {aided} {deed}")

    def _units(self, provinces: Iterable[str]) -> tuple[Unit, ...]:
        return tuple(self.units[province] for province in sorted(provinces))
