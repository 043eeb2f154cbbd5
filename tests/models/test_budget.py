import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import BadInput, Paused
from longgame.models.budget import Budget
from longgame.record.requests import Answered, Failed, Sent, Tokens
from tests.models.helpers import PROVIDERS, go_on, opening
from tests.wire import call, cut_off, error, stall, text

FOLD = call("act", action="fold")


def answered(role, charge):
    return Answered(role, "m", "", [], "done", Tokens(), charge, charge, 0.0, {})


def rebuilt(cap, *entries):
    budget = Budget(cap)
    for entry in entries:
        budget.observe(entry)
    budget.close_books()
    return budget


def test_spending_holds_across_a_resume(runner):
    budget = rebuilt(1.0, Sent("a", 0.9), answered("a", 0.8))
    with pytest.raises(Paused, match=r"0\.80 USD of 1\.00 USD.*up to 0\.21 USD.*larger --budget"):
        runner.run(budget.reserve(0.21, "a", True, print))
    runner.run(budget.reserve(0.2, "a", True, print))


def test_a_request_lost_in_a_crash_counts_as_spent():
    before_crash = [Sent("a", 0.5), Sent("b", 0.25), answered("b", 0.125)]
    budget = rebuilt(5, *before_crash, Sent("a", 0.25), answered("a", 0.125), Sent("b", 2), Failed("b", "429"))
    budget.close_books()
    assert (budget.spent, budget.unconfirmed) == (0.75, 0.5)


@pytest.mark.parametrize("cap", [-1, float("nan")])
def test_a_cap_must_be_an_amount(cap):
    with pytest.raises(BadInput):
        Budget(cap)


@given(st.lists(st.tuples(st.floats(0, 0.6), st.floats(0, 1), st.integers(0, 4)), max_size=12))
def test_the_cap_is_never_passed_and_nothing_waits_for_ever(requests):
    budget, in_flight = Budget(1.0), []

    async def request(amount, share, steps):
        try:
            await budget.reserve(amount, "a", True, lambda _: None)
        except Paused:
            assert budget.spent + amount > 1
            return
        in_flight.append(amount)
        assert budget.spent + sum(in_flight) <= 1 + 1e-8
        for _ in range(steps):
            await asyncio.sleep(0)
        in_flight.remove(amount)
        budget.settle(amount, answered("a", amount * share))

    async def main():
        await asyncio.wait_for(asyncio.gather(*(request(*one) for one in requests)), 5)

    asyncio.run(main())


def ask_together(runner, seats, conversation):
    async def main():
        return await asyncio.gather(*(one.client.ask(conversation) for one in seats))

    return runner.run(main())


def test_seats_take_turns_when_only_reservations_are_in_the_way(serve, seat, runner):
    server, budget = serve(FOLD), Budget(1.0)
    seats = [seat(server.player(), budget, role=role, price="0/600", max_output=1000) for role in "abc"]
    assert len(ask_together(runner, seats, opening())) == 3
    assert [len(one.told) for one in seats] == [0, 1, 1]
    assert "waits for other replies" in seats[1].told[0]


def test_seven_of_the_dearest_seats_ask_together_under_the_default_cap(serve, seat, runner):
    serve(FOLD)
    budget = Budget(5.0)
    seats = [seat("anthropic:claude-fable-5-1", budget, role=role, effort="high") for role in "abcdefg"]
    ask_together(runner, seats, opening("The board. " * 1800))
    assert not any(one.told for one in seats)
    assert seats[0].client.max_output >= 8192


@pytest.mark.parametrize("provider", [name for name in PROVIDERS if name not in ("openrouter", "xai", "ollama")])
def test_the_reservation_covers_a_token_for_every_byte_and_the_longest_reply(serve, seat, provider):
    server = serve(lambda request: cut_off("Well").but(usage=(len(request.text.encode()) + 500, 0, request.max_output)))
    north = seat(server.player(provider)).check()
    answer = north.ask(opening("7 é " * 5000))
    assert 0 < answer.charge <= north.entries[0].reserved < 1.3 * answer.charge


def test_a_match_pauses_before_it_could_pass_the_cap(serve, seat):
    server = serve(FOLD.but(usage=(100, 0, 900)))
    north, conversation = seat(server.player(), 0.1, price="10/20", max_output=1000), opening()
    with pytest.raises(Paused, match="larger --budget") as pause:
        while True:
            go_on(conversation, north.ask(conversation))
    assert "unknown" not in str(pause.value)
    assert 0.05 < north.budget.spent <= 0.1
    assert north.kinds.endswith("Answered") and len(server.requests) == len(north.entries) / 2


def test_an_unknown_price_makes_a_cap_on_tokens(serve, seat):
    server = serve(FOLD.but(usage=(390_000, 100_000, 100_000)))
    north = seat(server.player(), 1.01)
    answer = north.ask()
    assert (answer.cost, answer.charge, north.client.priced) == (None, 1.0, False)
    with pytest.raises(Paused, match=r"400,000 tokens count as 1 USD; the option price"):
        north.ask()


@pytest.mark.parametrize(("price", "cost"), [("3/15", 4.5), (" $3 / $15 / 0.3 ", 3.15), ("0", 0.0), ("0/0", 0.0)])
def test_the_price_option(serve, seat, price, cost):
    server = serve(FOLD.but(usage=(1_000_000, 500_000, 100_000)))
    north = seat(server.player("openrouter"), price=price).check()
    assert north.ask().cost == cost == pytest.approx(north.client.estimate(1_000_000, 500_000, 100_000))


@pytest.mark.parametrize("price", ["", "3", "cheap", "-1/2", "nan/1", "1/inf", "1/2/3/4", "3,5/15"])
def test_a_bad_price_is_refused(seat, price):
    with pytest.raises(BadInput, match="IN/OUT"):
        seat("m@http://127.0.0.1:1/v1", price=price)


@pytest.mark.parametrize(
    ("player", "cost"),
    [
        ("anthropic:claude-haiku-4-5", (4000 * 1 + 6000 * 0.1 + 1000 * 5) / 1e6),
        ("openai:gpt-4.1-mini", (4000 * 0.4 + 6000 * 0.1 + 1000 * 1.6) / 1e6),
        ("gemini:gemini-2.5-flash", (4000 * 0.3 + 6000 * 0.03 + 1000 * 2.5) / 1e6),
        ("openrouter:anthropic/claude-sonnet-4.5", 0.00123),
        ("xai:grok-4.5", 0.00456),
        ("ollama:qwen3:8b", 0.0),
    ],
)
def test_cost_is_the_listed_price_or_the_providers_own_figure(serve, seat, player, cost):
    serve(FOLD.but(usage=(10_000, 6000, 1000)))
    answer = seat(player).check().ask()
    assert (answer.tokens.input, answer.tokens.cached, answer.tokens.output) == (10_000, 6000, 1000)
    assert answer.cost == answer.charge == pytest.approx(cost)


def test_a_routers_dearest_host_sets_the_reservation(serve, seat):
    north = seat(serve(FOLD).player("openrouter"), max_output=10_000).check()
    north.ask()
    assert north.client.estimate(0, 0, 10_000) == pytest.approx(0.1)
    assert north.entries[0].reserved > 0.2


def test_a_known_host_in_a_url_gives_the_price(seat):
    assert seat("llama-3.3-70b-versatile@https://api.groq.com/openai/v1").client.priced
    assert not seat("gpt-5.5@http://127.0.0.1:1/v1").client.priced


@pytest.mark.parametrize("provider", ["server", "openai", "anthropic", "gemini"])
@pytest.mark.parametrize("usage", [False, (0, 0, 0), (-5, 0, -5), (10**30, 0, 10**30)])
def test_no_usage_is_charged_by_estimate(serve, seat, provider, usage):
    server = serve(text("I fold. " * 50).but(usage=usage))
    answer = seat(server.player(provider)).ask(opening("A long brief. " * 300))
    assert answer.estimated and answer.charge > 0
    assert 1000 < answer.tokens.input < 3000 and 100 < answer.tokens.output < 400


def test_a_cancelled_request_stays_charged(serve, seat, runner):
    server = serve(stall())
    north = seat(server.player())

    async def main():
        asking = asyncio.create_task(north.client.ask(opening()))
        while not server.requests:
            await asyncio.sleep(0.005)
        asking.cancel()
        await asking

    with pytest.raises(asyncio.CancelledError):
        runner.run(main())
    assert north.kinds == "Sent Failed"
    assert north.budget.spent == north.budget.unconfirmed == north.entries[0].reserved
    assert north.books_agree()


def test_a_request_cancelled_while_it_waits_for_the_budget_costs_nothing(serve, seat, runner):
    north = seat(serve(FOLD).player(), 1.0).check()
    runner.run(north.budget.reserve(1.0, "south", True, print))
    with pytest.raises(TimeoutError):
        runner.run(asyncio.wait_for(north.client.ask(opening()), 0.02))
    north.budget.settle(1.0, None)
    assert north.entries == [] and north.books_agree()


@pytest.mark.parametrize(("full_at", "reply", "requests"), [(0, FOLD, 0), (1, FOLD, 1), (1, error(500), 1)])
def test_a_full_disk_pauses_with_the_books_right(serve, seat, runner, full_at, reply, requests):
    class FullDisk(list):
        def append(self, entry):
            super().append(entry)
            if len(self) > full_at:
                raise Paused("The disk is full.")

    server = serve(reply)
    north = seat(server.player())
    north.entries = FullDisk()
    with pytest.raises(Paused, match="disk"):
        north.ask()
    north.entries = list(north.entries) if requests else []
    assert len(server.requests) == requests and north.books_agree()
