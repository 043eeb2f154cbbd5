"""What stands between a client and its server when many matches share one budget and one provider."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

from longgame.models.address import Address

_T = TypeVar("_T")


@dataclass
class Admission:
    """One request. `reserved` is in USD. `tokens` is its estimated input, and after the reply all that it used."""

    address: Address
    reserved: float
    tokens: int


class Gate:
    """This one holds nothing back, as suits a match that is played alone."""

    keys_by_role = True
    """Whether LONGGAME_KEY_ROLE holds the key of whoever sits in that role."""

    async def survey(self, key: object, ask: Callable[[], Awaitable[_T]]) -> _T:
        """What a server says of a model. Seats with an equal key may share one answer."""
        return await ask()

    @asynccontextmanager
    async def admit(self, admission: Admission) -> AsyncIterator[None]:
        """Wait until the request may be made, or raise `Paused`. The block ends once its outcome is recorded."""
        yield

    async def recorded(self) -> None:
        """Wait until the request's `Sent` entry would outlive this machine."""
