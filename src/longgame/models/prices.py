"""What tokens cost, in USD: by the user's word, by a server's own list, or by the data in `genai-prices`."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Protocol

from longgame.core.errors import BadInput
from longgame.models.address import Address
from longgame.models.budget import TOKENS_PER_USD
from longgame.record.requests import Tokens

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

_MILLION = 1_000_000
_CACHE_WRITE_PREMIUM = 1.25


class Price(Protocol):
    def cost(self, tokens: Tokens) -> float: ...

    def most(self, input_tokens: int, output_tokens: int) -> float:
        """The cost if nothing is read from the cache, and whatever else could raise it does."""


@dataclass(frozen=True)
class Rates:
    """USD per million tokens. `hosts` holds those of the other hosts that a router may pick."""

    input: float
    output: float
    cached: float
    cache_written: float
    hosts: tuple["Rates", ...] = ()

    def cost(self, tokens: Tokens) -> float:
        fresh = tokens.input - tokens.cached - tokens.cache_written
        cache = tokens.cached * self.cached + tokens.cache_written * self.cache_written
        return (fresh * self.input + cache + tokens.output * self.output) / _MILLION

    def most(self, input_tokens: int, output_tokens: int) -> float:
        return max(
            (input_tokens * max(rates.input, rates.cached, rates.cache_written) + output_tokens * rates.output)
            / _MILLION
            for rates in (self, *self.hosts)
        )


FREE = Rates(0, 0, 0, 0)

_PER_MILLION = _MILLION / TOKENS_PER_USD
UNKNOWN = Rates(_PER_MILLION, _PER_MILLION, _PER_MILLION / 10, _PER_MILLION)
"""Stands in for a price that nobody knows, which makes the cap a cap on tokens."""


def read_price(text: str) -> Rates:
    """The option `price`. With no third figure, cached input counts at the full rate."""
    try:
        figures = [float(part.strip().strip("$")) for part in text.split("/")]
    except ValueError:
        figures = []
    if figures == [0]:
        return FREE
    if len(figures) not in (2, 3) or not all(math.isfinite(figure) and figure >= 0 for figure in figures):
        raise BadInput(
            "The option price is IN/OUT or IN/OUT/CACHED in USD per million tokens, such as 3/15 or 3/15/0.3, "
            "or 0 for a model that is free."
        )
    fresh, output, *cached = figures
    return Rates(fresh, output, cached[0] if cached else fresh, fresh * _CACHE_WRITE_PREMIUM)


@dataclass(frozen=True)
class Listed:
    """A model in the data that `genai-prices` ships, whose rates may change with the hour and the prompt's size."""

    model: "ModelInfo"

    @property
    def has_price(self) -> bool:
        rates = self.model.get_prices(datetime.now(UTC))
        return rates.input_mtok is not None and rates.output_mtok is not None

    def cost(self, tokens: Tokens) -> float:
        return self._cost_at(datetime.now(UTC), tokens)

    def most(self, input_tokens: int, output_tokens: int) -> float:
        now = datetime.now(UTC)
        changes_with_time = isinstance(self.model.prices, list)
        times = [now, now + timedelta(hours=1)] if changes_with_time else [now]
        written = input_tokens if self.model.get_prices(now).cache_write_mtok else 0
        usages = [Tokens(input_tokens, cache_written=count, output=output_tokens) for count in {0, written}]
        return max(self._cost_at(time, tokens) for time in times for tokens in usages)

    def _cost_at(self, time: datetime, tokens: Tokens) -> float:
        from genai_prices import Usage

        usage = Usage(
            input_tokens=tokens.input,
            cache_read_tokens=tokens.cached,
            cache_write_tokens=tokens.cache_written,
            output_tokens=tokens.output,
        )
        return float(self.model.get_prices(time).calc_price(usage)["total_price"])


def price_of(listed: Listed | None, option: str | None) -> Price:
    """As far as it is known with no server asked: by the option `price`, or else by the list."""
    if option is not None:
        return read_price(option)
    return listed if listed and listed.has_price else UNKNOWN


def look_up(address: Address) -> Listed | None:
    """The model's entry under its provider or, for `MODEL@URL`, under the host that the URL names."""
    if not (address.provider.price_list or address.url.startswith("https:")):
        return None
    from genai_prices.data_snapshot import get_snapshot

    try:
        _, model = get_snapshot().find_provider_model(
            address.model, None, address.provider.price_list, address.url or None
        )
    except LookupError:
        return None
    return Listed(model)
