"""Random games and crowded skirmishes, phase by phase, in `Board` and in the `diplomacy` package.

The legal orders must be the same. So must the results and the next position, unless a section of the DATC explains the
difference. Each such section picks out the orders that it is about, and explains a phase only if the engines agree
once those units hold instead. Any other difference is printed and fails the run.

    python benchmarks/diplomacy_agreement.py [--games 100] [--skirmishes 20000] [--seed 0]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from diplomacy import Game

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, SEAS, distances
from longgame.games.diplomacy.engine.movement import Battle, supported_province
from longgame.games.diplomacy.engine.orders import Convoy, Disband, Hold, Move, Order, SupportHold, SupportMove
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.engine.results import Result
from longgame.games.diplomacy.engine.units import REACH, UNITS

LAST_YEAR = 1920
Orders = dict[str, list[Order]]


# What is played


def random_orders(board: Board, random: Random) -> Orders:
    """Uniformly random legal orders, and no more in winter than are due. Now and then a power gives none."""
    orders = {}
    for power in board.to_order:
        options = list(board.options(power).values())
        due = abs(board.adjustment(power)) or len(options)
        if random.random() > 0.05:
            orders[power] = [random.choice(some) for some in random.sample(options, due)]
    return orders


def concerted_orders(board: Board, random: Random) -> Orders:
    """Random orders in which moves aim at units, and supports and convoys mostly match what the other unit does."""
    if board.phase.step is not Step.MOVEMENT:
        return random_orders(board, random)
    options = {province: some for power in POWERS for province, some in board.options(power).items()}
    chosen: dict[str, Order] = {}
    moves: dict[str, Move] = {}
    for province in random.sample(list(options), len(options)):
        if province in chosen or random.random() < 0.55:
            continue
        ways = [order for order in options[province] if isinstance(order, Move)]
        weights = [3 if PROVINCE_OF[move.destination] in board.units else 1 for move in ways]
        chosen[province] = moves[province] = move = random.choices(ways, weights)[0]
        for sea in sorted(SEAS.intersection(options).difference(chosen)):
            convoy = Convoy(board.units[sea], move.unit, move.destination)
            if convoy in options[sea] and random.random() < 0.85:
                chosen[sea] = convoy

    def useful(order: Order) -> bool:
        if isinstance(order, SupportMove):
            move = moves.get(order.aided.province)
            return move is not None and PROVINCE_OF[move.destination] == PROVINCE_OF[order.destination]
        return isinstance(order, SupportHold) and order.aided.province not in moves

    for province, possible in options.items():
        if province not in chosen:
            supports = list(filter(useful, possible))
            chosen[province] = random.choice(supports) if supports else Hold(board.units[province])
    return {power: [chosen[unit.province] for unit in board.units_of(power)] for power in board.to_order}


def skirmish(random: Random) -> Board:
    """A few powers crowded around one sea, where convoys, rings and paradoxes are far commoner than in a game."""
    provinces = list(distances(random.choice(sorted(SEAS))))[: random.randint(6, 16)]
    units: dict[str, list[str]] = {power: [] for power in random.sample(POWERS, random.randint(2, 4))}
    for province in provinces:
        if random.random() < 0.85:
            possible = [name for name, unit in UNITS.items() if unit.province == province]
            units[random.choice(list(units))].append(random.choice(possible))
    return Board.from_dict({"units": units})


# Where the package departs from the DATC


def walks_when_the_convoy_fails(order: Order, battle: Battle) -> bool:
    return isinstance(order, Move) and order.unit.province in battle.stranded and order.destination in REACH[order.unit]


def supports_the_other_coast(order: Order, battle: Battle) -> bool:
    if not isinstance(order, SupportMove):
        return False
    return not battle.matches(order) and battle.targets.get(order.aided.province) == supported_province(order)


def helps_against_its_own_unit(order: Order, occupiers: Mapping[str, str]) -> bool:
    if not isinstance(order, SupportMove):
        return False
    return occupiers.get(supported_province(order)) == occupiers[order.unit.province]


def convoying_fleets(battle: Battle) -> set[str]:
    return {fleet for fleets in battle.convoyed.values() for fleet in fleets}


def helps_against_its_own_unit_in_a_convoy(order: Order, battle: Battle) -> bool:
    return (
        isinstance(order, SupportMove)
        and helps_against_its_own_unit(order, battle.occupiers)
        and (order.aided.province in battle.convoyed or supported_province(order) in convoying_fleets(battle))
    )


def helps_against_its_own_unit_head_to_head(order: Order, battle: Battle) -> bool:
    return (
        isinstance(order, SupportMove)
        and helps_against_its_own_unit(order, battle.occupiers)
        and battle.matches(order)
        and battle.head_to_head(order.aided.province)
    )


def looks_like_a_paradox(order: Order, battle: Battle) -> bool:
    """A support that a convoyed army attacks, given at a convoying fleet or at a unit that gives support there."""
    if not isinstance(order, SupportHold | SupportMove):
        return False
    fleets = convoying_fleets(battle)
    seconds = {support.unit.province for support in battle.supports if supported_province(support) in fleets}
    attacked_by_sea = any(battle.targets[army] == order.unit.province for army in battle.convoyed)
    return attacked_by_sea and supported_province(order) in fleets | seconds


def is_attacked_by_a_stranded_army(order: Order, battle: Battle) -> bool:
    if not isinstance(order, SupportHold | SupportMove):
        return False
    return any(battle.targets[army] == order.unit.province for army in battle.stranded)


RULINGS: dict[str, Callable[[Order, Battle], bool]] = {
    "4.A.3 an army whose convoy to a neighbour fails does not walk": walks_when_the_convoy_fails,
    "6.B.9 a support for the other coast is void": supports_the_other_coast,
    "6.D.12 no power helps to dislodge its own unit, in convoys too": helps_against_its_own_unit_in_a_convoy,
    "5.B.7 head to head, every support counts in defence": helps_against_its_own_unit_head_to_head,
    "4.A.2 a convoyed army cuts support, except in a true paradox": looks_like_a_paradox,
    "6.F.6 an army whose convoy is broken cuts no support": is_attacked_by_a_stranded_army,
}
NO_PARADOX = "5.B.9 where the conditions have one solution, there is no paradox"
CIVIL_DISORDER = "4.D.8 civil disorder counts from the centres that a power owns"
CLOSED_RETREATS = "6.H.6 no retreat to a standoff or an occupied province, after a convoyed attack too"


def other_word(board: Board, result: Result, theirs: list[str]) -> str | None:
    """The section that explains another word for a support or convoy."""
    if not isinstance(result.order, SupportHold | SupportMove | Convoy):
        return None
    if ("dislodged" in theirs) != (result.dislodged_by is not None):
        return None
    if theirs and not result.succeeded:
        return "5.A an order succeeds or fails, and one that fails for two reasons has either word"
    if isinstance(result.order, Convoy) and "no convoy" in theirs:
        return "5.B.3 a convoy succeeds if its fleet stays, even when the army took another route"
    if helps_against_its_own_unit(result.order, board.occupiers) and {*theirs, *result.words} == {"void"}:
        return "5.B.8 a support against the power's own unit is void exactly when that unit stays"
    return None


def offers_closed_retreats(battle: Battle, ours: Board, state: dict[str, Any]) -> bool:
    """Whether the package differs only in leaving standoffs and occupied provinces open after a convoyed attack."""
    theirs = Board.from_dict(state)
    closed = {*battle.standoffs(), *ours.units}
    retreats = {}
    for units in state["retreats"].values():
        for name, options in units.items():
            by_sea = battle.dislodged.get(UNITS[name].province) in battle.convoyed
            if left := {option for option in options if not (by_sea and PROVINCE_OF[option] in closed)}:
                retreats[name] = left
    return (
        theirs.phase.step is Step.RETREATS
        and (theirs.units, theirs.occupiers) == (ours.units, ours.occupiers)
        and retreats == {str(fugitive.unit): set(fugitive.retreats) for fugitive in ours.dislodged.values()}
    )


def battle_of(board: Board, orders: Orders) -> Battle:
    return Battle(board.occupiers, [order for given in orders.values() for order in given])


# The comparison


@dataclass
class Findings:
    phases: int = 0
    legal_orders: int = 0
    explained: Counter[str] = field(default_factory=Counter)
    unexplained: list[str] = field(default_factory=list)


@dataclass
class Comparison:
    """`other_words` has the section for each word that differs, or None if there is none.

    `false_paradoxes` are the convoys that succeed, and that the package calls disrupted.
    """

    same_position: bool
    closed_retreats: bool
    other_words: set[str | None]
    false_paradoxes: list[Order | None]

    @property
    def agrees(self) -> bool:
        return (self.same_position or self.closed_retreats) and None not in self.other_words


def package_game(board: Board) -> Any:
    game = Game()
    game.set_state(game.get_state() | board.to_dict())
    return game


def compare(board: Board, game: Any, orders: Orders) -> Comparison:
    """Play the orders in both engines. The package's game moves on."""
    texts = {power.upper(): list(map(str, given)) for power, given in orders.items()}
    ours = board.resolve(texts)
    for power, given in texts.items():
        game.set_orders(power, given)
    results = {unit: list(map(str, words)) for unit, words in game.process().results.items()}
    state = game.get_state()
    listed = sum(len(options) for units in state["retreats"].values() for options in units.values())
    same = ours == Board.from_dict(state) and listed == sum(len(one.retreats) for one in ours.dislodged.values())
    others = {
        other_word(board, result, results.get(str(result.unit), []))
        for result in ours.results
        if result.unit and result.words != results.get(str(result.unit))
    }
    moving = board.phase.step is Step.MOVEMENT
    closed_retreats = not same and moving and offers_closed_retreats(battle_of(board, orders), ours, state)
    disrupted = [one.order for one in ours.results if one.succeeded and results.get(str(one.unit)) == ["disrupted"]]
    return Comparison(same, closed_retreats, others, disrupted)


def explain_movement(board: Board, orders: Orders, comparison: Comparison) -> list[str]:
    """The rulings whose orders account for a difference: one if it is enough, else all that apply, else none."""
    battle = battle_of(board, orders)
    everyone = [order for given in orders.values() for order in given]
    disputed: dict[str, Sequence[Order | None]] = {
        name: [order for order in everyone if rule(order, battle)] for name, rule in RULINGS.items()
    }
    disputed[NO_PARADOX] = comparison.false_paradoxes
    applying = [name for name in disputed if disputed[name]]
    if not applying:
        return []
    for names in [*([name] for name in applying), applying]:
        dropped = {order for name in names for order in disputed[name]}
        calmer = {power: [order for order in given if order not in dropped] for power, given in orders.items()}
        comparison = compare(board, package_game(board), calmer)
        if comparison.agrees:
            return names
    # Taking orders away can bring about another such case.
    further = explain_movement(board, calmer, comparison)
    return [*applying, *further] if further else []


def explain_winter(board: Board, orders: Orders) -> list[str]:
    """Civil disorder accounts for a difference if the engines agree once the forced disbands are ordered."""
    explicit = {power: list(given) for power, given in orders.items()}
    for result in board.resolve(orders).results:
        if isinstance(result.order, Disband) and not result.given:
            explicit.setdefault(result.power, []).append(result.order)
    forced = board.phase.step is Step.ADJUSTMENTS and explicit != orders
    return [CIVIL_DISORDER] if forced and compare(board, package_game(board), explicit).agrees else []


def check_phase(game: Any, choose: Callable[[Board, Random], Orders], random: Random, findings: Findings) -> None:
    """Compare one phase from the package's position, so that a difference does not carry over to the next."""
    board = Board.from_dict(game.get_state())
    possible = game.get_all_possible_orders()
    for power, provinces in game.get_orderable_locations().items():
        theirs = {province: sorted(set(possible[province])) for province in provinces}
        ours = {province: sorted(legal) for province, legal in board.legal_orders(power).items()}
        findings.legal_orders += sum(map(len, ours.values()))
        if ours != theirs and not only_illegal_retreats(board, ours, theirs):
            findings.unexplained.append(f"Legal orders of {power} in {board!r}")

    orders = choose(board, random)
    comparison = compare(board, game, orders)
    findings.phases += 1
    if comparison.agrees:
        findings.explained.update(f"words only: {section}" for section in comparison.other_words)
        if comparison.closed_retreats:
            findings.explained[f"position: {CLOSED_RETREATS}"] += 1
        return
    moving = board.phase.step is Step.MOVEMENT
    sections = explain_movement(board, orders, comparison) if moving else explain_winter(board, orders)
    effect = "words only" if comparison.same_position else "position"
    findings.explained.update(f"{effect}: {section}" for section in set(sections))
    if not sections:
        texts = {power: list(map(str, given)) for power, given in orders.items()}
        findings.unexplained.append(f"{board!r}.resolve({texts})")


def only_illegal_retreats(board: Board, ours: dict[str, list[str]], theirs: dict[str, list[str]]) -> bool:
    """Whether the package's only extra orders are retreats to occupied provinces. The phase before has counted them."""
    allowed = {
        province: [order for order in orders if " R " not in order or order.split()[-1][:3] not in board.units]
        for province, orders in theirs.items()
    }
    return ours == allowed


def sweep(games: int, skirmishes: int, seed: int) -> Findings:
    findings = Findings()
    for number in range(games):
        random, game = Random(f"{seed}/game/{number}"), Game()
        while not game.is_game_done and int(game.get_current_phase()[1:5]) <= LAST_YEAR:
            check_phase(game, concerted_orders if number % 2 else random_orders, random, findings)
    for number in range(skirmishes):
        random = Random(f"{seed}/skirmish/{number}")
        game = package_game(skirmish(random))
        check_phase(game, concerted_orders, random, findings)
        if game.phase_type == "R":
            check_phase(game, concerted_orders, random, findings)
    return findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--skirmishes", type=int, default=20000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    findings = sweep(options.games, options.skirmishes, options.seed)
    print(f"{findings.phases} phases with {findings.legal_orders} legal orders. Phases that differ:")
    for section, count in sorted(findings.explained.items()):
        print(f"{count:>6}  {section}")
    print(f"{len(findings.unexplained):>6}  unexplained", *sorted(findings.unexplained, key=len)[:10], sep="\n")
    return 1 if findings.unexplained else 0


if __name__ == "__main__":
    sys.exit(main())
