"""A key and a price belong to one server. A line that is written for many seats must not carry them to another."""

from collections import defaultdict
from collections.abc import Iterable

from longgame.core.text import series
from longgame.models.address import Address
from longgame.record.players import is_model
from longgame.study.design.source import Place, Source
from longgame.study.design.stage import Billing

_HARM = {"key": "This key would be sent to", "price": "This price would stand for all that is spent at"}


def check_servers(source: Source, billings: Iterable[Billing]) -> None:
    reached: defaultdict[tuple[str, Place], set[Address]] = defaultdict(set)
    for cast in {id(cast): cast for billing in billings for cast in billing.casts.values()}.values():
        for option in _HARM.keys() & cast.places.keys() if is_model(cast.typed) else ():
            reached[option, cast.places[option]].add(Address.parse(cast.seating.player))
    for (option, place), addresses in sorted(reached.items(), key=str):
        servers = sorted({address.server for address in addresses})
        # One price for several servers of the user's own is usual, and hides no provider's bill.
        if len(servers) > 1 and (option == "key" or not all(address.url for address in addresses)):
            source.note(place, f"{_HARM[option]} {series(servers)}. Give it to one player, under [players.NAME].")
