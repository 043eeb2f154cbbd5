"""What the bot researches, and how it governs."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.api.views import Subject, Victory
from longgame.games.civ.bots.appraisal import worth_of_effects
from longgame.games.civ.bots.character import WEIGHTS
from longgame.games.civ.bots.outlook import ARMY, ROLES, Outlook
from longgame.games.civ.rules import RULES, kinds
from longgame.games.civ.rules.validation import effects_in

_SLOT_WORTH = 6
_AIM_INTEREST = 5
_HERITAGE = 0.5
"""The share of a subject's interest that passes to each of the subjects that it needs."""


def study(outlook: Outlook, tree: Literal["tech", "civic"]) -> c.Study:
    warlike = outlook.at_war or outlook.objective is not None
    interest = _interests(outlook.overview.civ, warlike, "science" in outlook.overview.victories, _aim(outlook))
    wanted = {RULES.resources[t.resource].improvement for t in _own_tiles(outlook) if t.resource and not t.improvement}

    def appeal(subject: Subject) -> float:
        needed = 3 * sum(name in wanted for name in RULES.unlocks[subject.id])
        # A boost that may yet come is worth waiting for, if something else will do meanwhile.
        patience = 0.8 if RULES.research[subject.id].boost and not subject.boosted else 1
        return patience * (interest[subject.id] + needed) / max(1, subject.cost - subject.progress)

    return c.Study(max(outlook.realm.studies(tree).open, key=appeal).id)


def _aim(outlook: Outlook) -> Victory:
    return "religious" if "religious" in outlook.dangers else outlook.ambition


def _own_tiles(outlook: Outlook) -> Iterator[Tile]:
    return (tile for city in outlook.cities for place in city.tiles if (tile := outlook.realm.tiles[place]))


@cache
def _interests(civ: str, warlike: bool, racing: bool, aim: Victory) -> dict[str, float]:
    """How much each subject matters for what it unlocks, and for what it leads to."""
    interest = dict.fromkeys(RULES.research, 1.0)
    for subject in reversed(RULES.research.values()):
        entries = (RULES.entries[name] for name in RULES.unlocks[subject.id])
        own = sum(_interest_in(entry, civ, warlike, racing) for entry in entries) + 2 * len(subject.effects)
        means = (subject.id, *RULES.unlocks[subject.id])
        interest[subject.id] += own + _AIM_INTEREST * sum(_serves(RULES.entries[name], aim) for name in means)
        for earlier in subject.after:
            interest[earlier] = max(interest[earlier], _HERITAGE * interest[subject.id])
    return interest


def _serves(entry: kinds.Entry, aim: Victory) -> bool:
    prized = WEIGHTS.ambitions.get(aim, {})
    return any(prized.get(effect.stat.removeprefix("city_"), 0) > 1 for effect in effects_in(entry))


def _interest_in(entry: kinds.Entry, civ: str, warlike: bool, racing: bool) -> int:
    owner = getattr(entry, "civ", None)
    if owner not in (None, civ):
        return 0
    if isinstance(entry, kinds.UnitKind):
        return (2 if owner else 0) + (4 if warlike else 1) * (ROLES[entry.id] in ARMY)
    if isinstance(entry, kinds.Project):
        return 14 * racing * RULES.is_space_project(entry.id)
    if isinstance(entry, kinds.Building):
        stats = [effect.stat for effect in entry.effects]
        return 0 if entry.site else 6 if "city_science" in stats else 3 if "city_production" in stats else 1
    return {kinds.Government: 4, kinds.District: 2, kinds.Improvement: 2}.get(type(entry), 1)


def govern(outlook: Outlook) -> Iterator[c.Command]:
    realm = outlook.realm
    politics = realm.politics()

    def worth(name: str) -> float:
        return worth_of_effects(outlook, RULES.entries[name].effects, outlook.cities)

    if politics.may_reform and politics.governments:

        def merit(name: str) -> float:
            slots = RULES.governments[name].slots
            idle = 0 if outlook.at_war else slots.get("MILITARY", 0) / 2
            return _SLOT_WORTH * (sum(slots.values()) - idle) + worth(name) + (name == politics.government)

        if (best := max(politics.governments, key=merit)) != politics.government:
            yield c.ChangeGovernment(best)
            politics = realm.politics()

    held = [card for _, card in politics.slots]
    if not (politics.may_reform or None in held):
        return
    chosen: list[str | None] = [None] * len(held) if politics.may_reform else list(held)
    spare = sorted((card for card in politics.cards if card not in chosen), key=lambda card: -worth(card))
    for index, (slot, _) in enumerate(politics.slots):
        fitting = (card for card in spare if slot in ("WILDCARD", RULES.policies[card].slot))
        if chosen[index] is None and (card := next(fitting, None)):
            chosen[index] = card
            spare.remove(card)
    if set(chosen) != set(held):
        yield c.SetPolicies({index: card for index, card in enumerate(chosen) if card != held[index]})
