"""What a study should cost, how long it should take, and what it could detect. Nothing is spent or written."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import Literal

import msgspec
from msgspec import Struct

from longgame.core.errors import BadInput
from longgame.core.game import Data
from longgame.core.text import counted, dollars, series
from longgame.models.access import Access
from longgame.models.address import Address
from longgame.models.budget import TOKENS_PER_USD
from longgame.record.players import is_bot, is_model
from longgame.study.design.design import Design
from longgame.study.design.stage import Billing, Cast
from longgame.study.folder import Study
from longgame.study.journal import Planned
from longgame.study.plan import Primary
from longgame.study.rehearsal import Rehearsal
from longgame.study.running.purse import Purse

_SECONDS_TO_FIRST_TOKEN = 2.0
_TOKENS_PER_SECOND = 60.0
_STARTING_SECONDS = 2.0
_RECORDING = 2.0
"""A recorded match of bots takes about this many times as long as one in memory."""


class Detectable(Struct, frozen=True):
    """The smallest true difference `between` two arms or players that the report's test finds four times in five.

    `effect` is None if the blocks are too few for any. `basis` says where the spread of a block's difference is from:
    the file, the study's own bots, bots that stood in, or nowhere, in which case `effect` is in standard deviations.
    """

    between: tuple[str, str]
    effect: float | None
    basis: Literal["file", "bots", "stand_ins", "deviations"]
    spread: float


class Forecast(Struct, kw_only=True):
    """`estimate`, in USD, and `seconds` are for the matches that are not finished. Only a dry run has the last three.

    `seconds` takes models and programs to answer at a hosted model's pace, and `least_seconds` to answer at once.
    """

    name: str
    matches: int
    finished: int
    blocks: int
    games: list[str]
    players: list[str]
    arms: list[str]
    primary: Primary
    changes: tuple[str, ...]
    budget: float
    spent: float
    estimate: float
    notes: list[str]
    seconds: float | None = None
    least_seconds: float | None = None
    detectable: Detectable | None = None

    def to_dict(self) -> Data:
        facts: Data = msgspec.to_builtins(self)
        return facts | {"primary": self.primary.to_dict()}


def forecast_cost(design: Design, study: Study, planned: Planned | None, budget: float) -> Forecast:
    plan, purse, left = design.plan, Purse.of(study, design, budget), _left(design, study)
    forecast = Forecast(
        name=plan.name,
        matches=len(plan.fixtures),
        finished=len(plan.fixtures) - len(left),
        blocks=len(plan.blocks),
        games=list(plan.venues),
        players=plan.studied,
        arms=list(plan.arms),
        primary=plan.primary,
        changes=planned.changes if planned else (),
        budget=budget,
        spent=purse.spent,
        estimate=purse.need(billing.fixture for billing in left),
        notes=[],
    )
    forecast.notes += [*_notes_on_money(forecast, left, purse), *_notes_on_design(design)]
    return forecast


def forecast_all(design: Design, study: Study, planned: Planned | None, budget: float, cores: int) -> Forecast:
    forecast, rehearsal = forecast_cost(design, study, planned, budget), Rehearsal(design)
    left = _left(design, study)
    forecast.least_seconds, forecast.seconds = _seconds(design, left, rehearsal, cores)
    forecast.detectable = _detectable(design, forecast.players, rehearsal)
    forecast.notes += _missing_keys(left)
    forecast.notes += [
        f"Each machine plays one match of {game} at a time. The time here leaves that out, and the game's own."
        for game in sorted({billing.stage.rulebook.name for billing in left if billing.stage.game.external})
    ]
    return forecast


def _left(design: Design, study: Study) -> list[Billing]:
    return [billing for billing in design.billings.values() if study.status_of(billing.fixture) != "finished"]


def _casts(billings: list[Billing]) -> dict[str, Cast]:
    return {billing.fixture.seats[role]: cast for billing in billings for role, cast in billing.casts.items()}


# Notes


def _notes_on_money(forecast: Forecast, left: list[Billing], purse: Purse) -> Iterator[str]:
    if forecast.estimate > purse.left:
        blocks = defaultdict(list)
        for billing in left:
            blocks[billing.fixture.block].append(billing.fixture)
        paid = sum(need <= purse.left for need in accumulate(map(purse.need, blocks.values())))
        yield (
            f"The {dollars(purse.left)} of the budget should pay for {paid} of the "
            f"{counted(len(blocks), 'seed block')} still to play. The study then pauses, and a larger budget "
            "continues it."
        )
    casts = _casts(left)
    if unpriced := [name for name, cast in casts.items() if not cast.priced]:
        yield (
            f"No price is listed for {series(unpriced)}. Unless the server gives one, {TOKENS_PER_USD:,} tokens count "
            'as 1 USD. Set price = "IN/OUT" in USD per million tokens, or price = 0 if it is free.'
        )
    if programs := [name for name, cast in casts.items() if not (is_bot(cast.typed) or is_model(cast.typed))]:
        yield f"What an agent program spends is outside the estimate and the budget: {series(programs)}."


def _notes_on_design(design: Design) -> Iterator[str]:
    terms, forks = defaultdict(list), set()
    for billing in design.billings.values():
        fixture = billing.fixture
        terms[fixture.arm].append((fixture.terms, [cast.seating for cast in billing.casts.values()]))
        if billing.stage.origin and billing.only_bots and fixture.block > 1:
            forks.add(fixture.venue)
    for first, second in combinations(terms, 2):
        if terms[first] == terms[second]:
            yield f"The arms {first} and {second} play the same matches. Most seat options do nothing to a bot."
    if forks:
        yield f"Bots play a position the same way each time, so the blocks of {series(sorted(forks))} are all alike."


def _missing_keys(left: list[Billing]) -> Iterator[str]:
    for name, cast in _casts(left).items():
        if is_model(cast.typed):
            try:
                Access(Address.parse(cast.typed), name, cast.seating.options.key, by_role=False)
            except BadInput as missing:
                yield f"On this machine: {missing}"


# Time


def _seconds(design: Design, left: list[Billing], rehearsal: Rehearsal, cores: int) -> tuple[float, float]:
    """The computing and the rate limits set the least. Waiting for replies, in all or in one match, adds to it."""
    computing = [_RECORDING * rehearsal.seconds_of(billing) for billing in left]
    waiting, longest = 0.0, 0.0
    requests: Counter[str] = Counter()
    tokens: Counter[str] = Counter()
    for billing, cpu in zip(left, computing, strict=True):
        thinkers = [cast for cast in billing.casts.values() if cast.requests]
        waits = [cast.requests * _SECONDS_TO_FIRST_TOKEN + cast.tokens.output / _TOKENS_PER_SECOND for cast in thinkers]
        wait = max(waits, default=0) if len(billing.stage.game.pending()) > 1 else sum(waits)
        waiting, longest = waiting + wait, max(longest, wait + cpu)
        for cast in thinkers:
            if is_model(cast.typed):
                server = Address.parse(cast.seating.player).server
                requests[server] += cast.requests
                tokens[server] += cast.tokens.input + cast.tokens.output
    limited = (
        60 * max(requests[server] / limit.requests_per_minute, tokens[server] / limit.tokens_per_minute)
        for server, limit in design.limits.items()
    )
    at_once = min(
        [design.heading.concurrency, *(limit.requests_at_once or math.inf for limit in design.limits.values())]
    )
    starting, least = _STARTING_SECONDS * bool(left), max(sum(computing) / cores, *computing, *limited, 0)
    return starting + least, starting + max(least, waiting / at_once, longest)


# Power


def _detectable(design: Design, players: list[str], rehearsal: Rehearsal) -> Detectable | None:
    from longgame.study.statistics.power import detectable_effect, spread_of_difference

    plan, primary = design.plan, design.plan.primary
    are_arms = len(plan.arms) > 1
    sides = [primary.treatment or "", primary.control or ""] if are_arms else players[:2]
    if len(sides) < 2:
        return None
    first, second = sides
    matches = sum(f.arm == first if are_arms else first in f.seats.values() for f in plan.fixtures) / len(plan.blocks)
    unrelated = spread_of_difference(1.0, max(1, round(matches)))

    basis: Literal["file", "bots", "stand_ins", "deviations"]
    only_bots = all(billing.only_bots for billing in design.billings.values())
    if spread := design.heading.spread:
        basis = "file"
    elif only_bots and (spread := rehearsal.spread_between(first, second, are_arms)):
        basis = "bots"
    elif of_a_match := rehearsal.spread_of_a_match():
        basis, spread = "stand_ins", of_a_match * unrelated
    else:
        basis, spread = "deviations", unrelated
    effect = detectable_effect(len(plan.blocks), spread, alpha=primary.alpha)
    margin = primary.margin * (basis != "deviations")
    return Detectable((first, second), None if effect is None else effect + margin, basis, spread)
