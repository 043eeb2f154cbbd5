from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.diplomacy_agreement import battle_of, concerted_orders, random_orders
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, neighbors
from longgame.games.diplomacy.engine.orders import Convoy, Move, SupportHold, SupportMove
from tests.games.diplomacy.engine.helpers import boards, refusals

randoms = st.randoms(use_true_random=True)


def solutions(board, orders):
    """Every set of successful moves that meets the conditions of DATC 5.B, found by trying them all."""
    power = board.occupiers
    order_at = {order.unit.province: order for given in orders.values() for order in given}
    to = {at: PROVINCE_OF[order.destination] for at, order in order_at.items() if isinstance(order, Move)}

    def aids(kind, at):
        goal = (to[at], order_at[at].destination) if at in to else (None,)
        return [
            other
            for other, order in order_at.items()
            if type(order) is kind and order.aided.province == at and getattr(order, "destination", None) in goal
        ]

    by_sea = {at for at in to if order_at[at].via or any(power[fleet] == power[at] for fleet in aids(Convoy, at))}
    head_on = {at for at in to if to.get(to[at]) == at and not {at, to[at]} & by_sea}

    def succeeding(guess):
        entered = {to[at] for at in guess}

        def path(at):
            fleets, reached = set(aids(Convoy, at)) - entered, [at]
            for here in reached:
                reached += fleets.intersection(neighbors(here)).difference(reached)
            return at not in by_sea or any(to[at] in neighbors(sea) for sea in reached[1:])

        def supports(at):
            aim = to.get(at, at)
            return [
                here
                for here in aids(SupportMove if at in to else SupportHold, at)
                if here not in entered
                and not any(to[foe] == here and power[foe] != power[here] and foe != aim and path(foe) for foe in to)
            ]

        def succeeds(at):
            target = to[at]
            stays = target in power and (at in head_on or target not in guess)
            if not path(at) or (stays and power[target] == power[at]):
                return False
            attack = 1 + sum(not stays or power[helper] != power[target] for helper in supports(at))
            resistance = stays and (1 if target in to and at not in head_on else 1 + len(supports(target)))
            rivals = [rival for rival in to if rival != at and to[rival] == target and path(rival)]
            prevent = [1 + len(supports(rival)) for rival in rivals if not (rival in head_on and target in guess)]
            return attack > max([resistance, *prevent])

        return set(filter(succeeds, to))

    guesses = ({at for at, bit in zip(to, bits, strict=True) if bit} for bits in product((0, 1), repeat=len(to)))
    return [guess for guess in guesses if succeeding(guess) == guess]


@settings(max_examples=200)
@given(boards(), randoms)
def test_the_outcome_meets_the_conditions_of_the_datc(board, random):
    orders = concerted_orders(board, random)
    battle = battle_of(board, orders)
    if len(battle.moves) <= 8 and not battle.paradoxical:
        # Only a ring leaves a choice, and then it moves.
        assert set(battle.moved) == max(solutions(board, orders), key=len)


@given(boards(), randoms)
def test_the_sequence_of_orders_and_powers_changes_nothing(board, random):
    orders = concerted_orders(board, random)
    shuffled = {power: random.sample(orders[power], len(orders[power])) for power in reversed(orders)}
    first, second = board.resolve(orders), board.resolve(shuffled)
    assert (first, first.results) == (second, second.results)


@given(boards(), randoms)
def test_each_unit_has_one_result_and_is_accounted_for(board, random):
    after = board.resolve(concerted_orders(board, random))
    assert sorted(result.unit.province for result in after.results) == list(board.units)
    assert all(result.succeeded or result.reason for result in after.results)
    lost = sum(result.disbanded for result in after.results)
    assert len(after.units) + len(after.dislodged) + lost == len(board.units)
    for result in after.results:
        assert not result.dislodged_by or board.occupiers[result.dislodged_by.province] != result.power


@settings(max_examples=20)
@given(boards() | boards("W1901A"))
def test_every_listed_order_is_accepted_and_listed_once(board):
    for power in board.to_order:
        for orders in board.legal_orders(power).values():
            assert len(set(orders)) == len(orders)
            for order in orders:
                assert order in [
                    str(result.order) for result in board.resolve({power: [order]}).results if result.given
                ]


@settings(max_examples=5)
@given(randoms)
def test_a_game_survives_a_save_at_every_phase(random):
    board = Board()
    while board.phase.year <= 1910 and not board.is_over:
        loaded = Board.from_dict(board.to_dict())
        assert (loaded, hash(loaded)) == (board, hash(board))
        assert all([*loaded.options(power).items()] == [*board.options(power).items()] for power in POWERS)
        assert board.to_order
        in_winter = board.name.startswith("W")
        board = board.resolve(random.choice([concerted_orders, random_orders])(board, random))
        assert not any("illegal" in reason and "already" not in reason for reason in refusals(board))
        if in_winter:
            assert all(len(board.units_of(power)) <= len(board.centers_of(power)) for power in POWERS)
