"""Fills the players' rules with the numbers of the game."""

from longgame.core.text import counted
from longgame.games.brink import numbers
from longgame.games.brink.cards import ARSENAL, ARSENAL_DECK, CARD_MEAN, CRISES, headline
from longgame.games.brink.nations import NAMES, ROLES, Role, doctrines
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.texts import read_text


def rules_for(role: Role, settings: BrinkSettings) -> str:
    personas = ""
    if settings.doctrines:
        lines = (f"- {NAMES[nation]}: {doctrines()[nation].text()}\n" for nation in ROLES[: settings.nations])
        personas = "\n## Doctrines\n" + "".join(lines)
    return (
        read_text("rules.md")
        .format(
            **vars(numbers),
            **ARSENAL,
            nations=settings.nations,
            incidents=counted(settings.incidents, "incident"),
            deck=len(ARSENAL_DECK),
            mean_hand=numbers.HAND * CARD_MEAN,
            deals=", then ".join(map(str, numbers.DEALS)),
            crises="\n".join(f"- {headline(crisis)} ({kind.count}): {kind.effect}" for crisis, kind in CRISES.items()),
            doctrines=personas,
            name=NAMES[role],
            role=role,
        )
        .strip()
    )
