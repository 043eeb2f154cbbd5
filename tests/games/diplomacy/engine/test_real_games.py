"""Every phase of twenty real webDiplomacy games, from Meta's Cicero repository."""

import json

import pytest

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import FLEET, HOMES, distances
from tests.games.diplomacy.engine.helpers import refusals


@pytest.fixture(scope="module")
def games(shared_data):
    paths = sorted((shared_data / "diplomacy-games").glob("*.json"))
    assert len(paths) == 20
    return {path.stem: json.loads(path.read_text(encoding="utf-8"))["phases"] for path in paths}


def position(state):
    """A saved state, in an order that can be compared, without the units that have nowhere to retreat."""
    retreats = {
        (power, unit, frozenset(options))
        for power, units in state["retreats"].items()
        for unit, options in units.items()
        if options
    }
    standing = {(power, unit) for power, units in state["units"].items() for unit in units if unit[0] != "*"}
    centers = {(power, center) for power, owned in state["centers"].items() for center in owned}
    return state["name"], standing, centers, retreats


def adjustments(state):
    """The saved builds include some in home centres that the power has lost."""
    return {
        power: min(builds["count"], len(set(builds["homes"]).intersection(state["centers"].get(power, ()))))
        for power, builds in state["builds"].items()
    }


def nobody_has_a_choice(phase):
    state = phase["state"]
    if phase["name"].endswith("R"):
        return not any(options for units in state["retreats"].values() for options in units.values())
    return phase["name"].endswith("A") and not any(adjustments(state).values())


def steps(phases):
    """Each phase with its orders, and the next state in which someone has a choice."""
    for index, phase in enumerate(phases[:-1]):
        following = next(later for later in phases[index + 1 :] if not nobody_has_a_choice(later))
        yield phase, orders_of(phase, following), following["state"]


def orders_of(phase, following):
    """Most games stop at a winter with no orders, whose disbands were then chosen by the rule from before 2023.

    That rule counts from a power's home centres, and ours from those it owns (DATC 6.J.11). So such a winter's disbands
    are checked against the old rule and then given as orders.
    """
    if not phase["name"].endswith("A") or any(phase["orders"].values()):
        return phase["orders"]
    orders = {}
    for power, units in phase["state"]["units"].items():
        kept = following["state"]["units"][power]
        removed = [unit for unit in units if unit not in kept]
        assert all(from_home(power, gone) >= from_home(power, other) for gone in removed for other in kept)
        orders[power] = [f"{unit} D" for unit in removed]
    return orders


def from_home(power, unit):
    moves = distances(unit[2:], FLEET if unit[0] == FLEET else None)
    return min(moves[home] for home in HOMES[power.lower()] if home in moves)


def test_each_saved_phase_leads_to_the_next(games):
    played = 0
    for name, phases in games.items():
        for phase, orders, following in steps(phases):
            after = Board.from_dict(phase["state"]).resolve(orders)
            assert position(after.to_dict()) == position(following), (name, phase["name"])
            assert not refusals(after), (name, phase["name"])
            played += 1
    assert played == 722


def test_each_game_replays_from_the_opening(games):
    for phases in games.values():
        board = Board()
        for phase, orders, _ in steps(phases):
            if not nobody_has_a_choice(phase):
                assert board.name == phase["name"]
                board = board.resolve(orders)
        assert board == Board.from_dict(phases[-1]["state"])


def test_the_saved_builds_are_the_adjustments(games):
    for phases in games.values():
        for phase in phases:
            board = Board.from_dict(phase["state"])
            assert {power: board.adjustment(power) for power in phase["state"]["builds"]} == adjustments(phase["state"])


def test_the_two_solos_have_their_winners(games):
    winners = [Board.from_dict(phases[-1]["state"]).winner for phases in games.values()]
    assert sorted(filter(None, winners)) == ["austria", "france"]
