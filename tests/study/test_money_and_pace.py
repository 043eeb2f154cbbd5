"""The coordinator's arithmetic, with no processes and no clock."""

import math
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.study.design.outline import Limit
from longgame.study.plan import Fixture
from longgame.study.running.agenda import Agenda
from longgame.study.running.messages import Ask, Done
from longgame.study.running.pace import Pace
from longgame.study.running.permits import Permits
from longgame.study.running.purse import Purse

REQUESTS = 50


def simulate(total, real_cost, random, runaway=None, broken_arm=None):
    """20 blocks of two matches, estimated at 1 USD each, all allowed at once. Gives what each has spent and played.

    The match `runaway` costs 100 times as much as the others, and those of `broken_arm` stop at their first request.
    """
    fixtures = [Fixture(f"{block}{arm}", "v", arm, block, 0, 1, 1, {}, ()) for block in range(1, 21) for arm in "ab"]
    purse = Purse(total, dict.fromkeys((fixture.id for fixture in fixtures), 1.0))
    agenda = Agenda([SimpleNamespace(fixture=fixture) for fixture in fixtures], (), purse)
    purse.share_out(fixtures)
    permits = Permits(purse, {}, print)
    each = {fixture.id: real_cost / REQUESTS * (100 if fixture.id == runaway else 1) for fixture in fixtures}
    by_name, made, flying = {fixture.id: fixture for fixture in fixtures}, {}, []
    while True:
        while permits.last_block == math.inf and (billing := agenda.next()):
            agenda.take()
            made[billing.fixture.id] = 0
            if billing.fixture.arm == broken_arm:
                agenda.give_up(billing.fixture)
            else:
                permits.ask(billing.fixture, Ask(billing.fixture.id, 0, "server", 2 * each[billing.fixture.id], 0))
        answers = list(permits.answers(agenda.reach(), 0))
        for name, go in answers:
            agenda.give_up(by_name[name]) if go.refusal else flying.append(name)
        if not flying:
            if answers:
                continue
            assert not permits.held, "a request waits for ever"
            return purse, made
        name = flying.pop(random.randrange(len(flying)))
        made[name] += 1
        purse.note(by_name[name], made[name] * each[name], made[name] / REQUESTS)
        permits.done(Done(name, 0, 0, 0, 0, True), 0)
        assert purse.spent <= total + 1e-6
        if made[name] == REQUESTS:
            agenda.strike(by_name[name])
        else:
            permits.ask(by_name[name], Ask(name, 0, "server", 2 * each[name], 0))


@pytest.mark.parametrize("real_cost", [0.2, 1, 3, 8])
@pytest.mark.parametrize("total", [7, 45])
def test_the_money_goes_into_whole_blocks_however_wrong_the_estimate_is(total, real_cost):
    _, made = simulate(total, real_cost, Random(1))
    whole = sum(made.get(f"{block}a") == made.get(f"{block}b") == REQUESTS for block in range(1, 21))
    assert whole >= min(20, int(total / (2 * real_cost)) - 1)


@pytest.mark.parametrize("runaway", ["1a", "9b"])
def test_a_match_that_runs_away_leaves_the_others_their_money(runaway):
    purse, made = simulate(60, 1, Random(1), runaway=runaway)
    assert 0 < made.pop(runaway) < REQUESTS
    assert list(made.values()) == [REQUESTS] * 39
    assert purse.spent <= 39 + 8


def test_an_arm_that_cannot_play_keeps_its_half_of_the_money():
    purse, made = simulate(20, 1, Random(1), broken_arm="b")
    assert purse.spent == pytest.approx(9)
    assert sum(map(bool, made.values())) == 9


@given(st.floats(0, 3), st.floats(0.05, 20), st.randoms(use_true_random=True))
def test_the_total_is_never_passed(total, real_cost, random):
    purse, made = simulate(total, max(real_cost, total / 2), random)
    assert purse.spent <= total + 1e-6
    assert made


def test_requests_and_tokens_are_spread_over_the_minute():
    pace = Pace(Limit(requests_per_minute=60, tokens_per_minute=6000))
    pace.start(10, now=0)
    assert pace.opens_at == 1
    pace.start(100, now=1)
    pace.end(400, None, 1, now=1.5)
    assert pace.opens_at == pytest.approx(6)


def test_a_burst_of_refusals_halves_the_requests_at_once_and_replies_win_them_back():
    pace = Pace(Limit())

    def room(now):
        count = 0
        while pace.opens_at <= now:
            pace.start(0, now)
            count += 1
        return count

    for _ in range(40):
        pace.start(0, now=0)
    for _ in range(40):
        pace.end(0, 5, 0, now=1)
    assert (room(5.9), room(6)) == (0, 20)
    for now in (7, 8, 9):
        for _ in range(20):
            pace.end(0, None, now - 1, now)
        room(now)
    assert pace._in_flight == 22
