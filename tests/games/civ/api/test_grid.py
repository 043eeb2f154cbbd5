from hypothesis import given
from hypothesis import strategies as st

from longgame.games.civ.api.grid import DIRECTIONS, grid_of, runs

GRID = grid_of(11, 8)
places = st.integers(0, GRID.size - 1)


def test_y_grows_north_and_odd_rows_sit_east():
    def around(x, y):
        return {name: GRID.xy(GRID.step(GRID.at(x, y), index)) for index, name in enumerate(DIRECTIONS)}

    assert around(4, 2) == {"NE": (4, 3), "E": (5, 2), "SE": (4, 1), "SW": (3, 1), "W": (3, 2), "NW": (3, 3)}
    assert around(4, 3) == {"NE": (5, 4), "E": (5, 3), "SE": (5, 2), "SW": (4, 2), "W": (3, 3), "NW": (4, 4)}


def test_the_map_does_not_wrap():
    assert [GRID.at(*xy) for xy in ((-1, 0), (11, 0), (0, 8), (0, -1))] == [None] * 4
    assert {GRID.label(place) for place in GRID.neighbours[0]} == {"(1,0)", "(0,1)"}


@given(places)
def test_distance_is_the_fewest_steps(start):
    steps, queue = {start: 0}, [start]
    for place in queue:
        for near in GRID.neighbours[place]:
            if near not in steps:
                steps[near] = steps[place] + 1
                queue.append(near)
    assert steps == {place: GRID.distance(start, place) for place in range(GRID.size)}


@given(places, places, st.integers(0, 5))
def test_discs_come_nearest_first_and_a_fringe_is_their_difference(place, other, radius):
    disc = GRID.within(place, radius)
    distances = [GRID.distance(place, near) for near in disc]
    assert sorted(disc) == [near for near in range(GRID.size) if GRID.distance(place, near) <= radius]
    assert distances == sorted(distances)
    assert set(GRID.fringe(place, other, radius)) == set(disc) - set(GRID.within(other, radius))


@given(st.lists(st.sampled_from([None, 0, 1, 2, "tile"]), min_size=1))
def test_runs_spell_out_the_set_again(marks):
    lengths = runs(marks)
    assert [index % 2 == 1 for index, length in enumerate(lengths) for _ in range(length)] == list(map(bool, marks))
    assert all(lengths[1:])
