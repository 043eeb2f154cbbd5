"""What `--set` may change."""

from typing import Annotated

from msgspec import Meta

from longgame.core.game import Settings


class BrinkSettings(Settings, frozen=True, kw_only=True):
    incidents: Annotated[int, Meta(ge=1, le=10_000, description="The number of incidents in the tournament.")] = 12
    nations: Annotated[int, Meta(ge=2, le=5, description="The number of nations at the table.")] = 5
    doctrines: Annotated[bool, Meta(description="Give each nation a public persona and a small rule.")] = False
