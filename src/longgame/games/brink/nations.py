"""The five nations, and the doctrines that may set them apart."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, get_args

import msgspec
from msgspec import Struct

from longgame.core.text import series
from longgame.games.brink.texts import read_text

Role = Literal["north_america", "south_america", "europe", "africa", "asia"]

ROLES: Final[tuple[Role, ...]] = get_args(Role)
NAMES: Final = {role: role.replace("_", " ").title() for role in ROLES}


def named(roles: Iterable[Role]) -> str:
    return series(NAMES[role] for role in roles)


class Edge(Struct, frozen=True, omit_defaults=True):
    """What a doctrine changes in the rules."""

    shields: int = 0
    fold_discount: int = 0
    treaty_bonus: int = 0
    satellites: int = 0
    shelters: int = 0


class Doctrine(Struct, frozen=True):
    title: str
    persona: str
    rule: str
    edge: Edge

    def text(self) -> str:
        return f"{self.title}. {self.persona} {self.rule.format(edge=self.edge)}"


@cache
def doctrines() -> dict[Role, Doctrine]:
    return msgspec.toml.decode(read_text("doctrines.toml"), type=dict[Role, Doctrine])
