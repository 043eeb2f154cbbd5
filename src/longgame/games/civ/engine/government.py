"""Governments and policy cards."""

from typing import get_args

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine.state import Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import Slot

_ONLY_AFTER_A_CIVIC = "only in the turn after a civic is completed"


def slots_of(world: World, empire: Empire) -> list[Slot]:
    if empire.government is None:
        return []
    own, bonuses = RULES.governments[empire.government].slots, world.books[empire.id].bonuses
    kinds: tuple[Slot, ...] = get_args(Slot)
    return [kind for kind in kinds for _ in range(own.get(kind, 0) + int(bonuses("slots", frozenset([kind]))))]


def cards_of(world: World, empire: Empire) -> list[str]:
    known = world.books[empire.id].known
    return [
        card.id
        for card in RULES.policies.values()
        if card.needs in known and not (card.obsolete_with and RULES.policies[card.obsolete_with].needs in known)
    ]


def governments_of(world: World, empire: Empire) -> list[str]:
    return [entry.id for entry in RULES.governments.values() if world.books[empire.id].knows(entry.needs)]


def fits(card: str, slot: Slot) -> bool:
    return slot in ("WILDCARD", RULES.policies[card].slot)


def can_fill_a_slot(world: World, empire: Empire) -> bool:
    if None not in empire.policies:
        return False
    spare = [card for card in cards_of(world, empire) if card not in empire.policies]
    held = zip(slots_of(world, empire), empire.policies, strict=True)
    return any(fits(card, slot) for slot, present in held if present is None for card in spare)


def open_reform(world: World, empire: Empire) -> None:
    """A new civic lets everything be changed, brings the first government, and retires the cards that it outdates."""
    empire.may_reform = True
    if empire.government is None and (governments := governments_of(world, empire)):
        empire.government = governments[0]
        world.tell(empire.id, Notice("government", empire.government))
    cards = cards_of(world, empire)
    for index, card in enumerate(empire.policies):
        if card and card not in cards:
            empire.policies[index] = None
            world.tell(empire.id, Notice("policy_obsolete", card))
    reseat_cards(world, empire)


def reseat_cards(world: World, empire: Empire) -> None:
    """After the slots may have changed, keep every card that still has one."""
    world.books[empire.id].effects_changed()
    slots = slots_of(world, empire)
    held = zip(empire.policies, slots, strict=False)
    if len(slots) == len(empire.policies) and all(card is None or fits(card, slot) for card, slot in held):
        return
    cards, empire.policies = [card for card in empire.policies if card], [None] * len(slots)
    # Wildcard slots come last, so a card takes one only if its own kind is full. Cards that fit nowhere else go first.
    for card in sorted(cards, key=lambda card: RULES.policies[card].slot != "WILDCARD"):
        free = (index for index, slot in enumerate(slots) if empire.policies[index] is None and fits(card, slot))
        if (index := next(free, None)) is not None:
            empire.policies[index] = card
    world.books[empire.id].sources_changed()


def set_policies(world: World, empire: Empire, changes: dict[int, str | None]) -> Deed:
    slots, cards, policies = slots_of(world, empire), cards_of(world, empire), list(empire.policies)
    if not slots:
        raise Illegal("You have no government yet, and so no policy slots. The first civic brings one.")
    for index, card in changes.items():
        if not 0 <= index < len(slots):
            listed = ", ".join(f"{number} {slot}" for number, slot in enumerate(slots))
            raise Illegal(f"There is no slot {index}. Your slots: {listed}.")
        if card is not None and not (card in cards and fits(card, slots[index])):
            fitting = ", ".join(other for other in cards if fits(other, slots[index])) or "none"
            raise Illegal(f"{card} cannot go in slot {index} ({slots[index]}). Your cards for it: {fitting}.")
        if policies[index] not in (None, card) and not empire.may_reform:
            raise Illegal(f"Slot {index} holds {policies[index]}, and a card is changed {_ONLY_AFTER_A_CIVIC}.")
        policies[index] = card
    for card in policies:
        if card and policies.count(card) > 1:
            raise Illegal(f"{card} would be in two slots.")

    def deed() -> None:
        empire.policies = policies
        world.books[empire.id].effects_changed()
        world.tell(empire.id, Notice("policies_set"))

    return deed


def change_government(world: World, empire: Empire, government: str) -> Deed:
    others = [name for name in governments_of(world, empire) if name != empire.government]
    if government not in others:
        raise Illegal(f"You cannot change to {government}. You could change to: {', '.join(others) or 'nothing yet'}.")
    if not empire.may_reform:
        raise Illegal(f"A government is changed {_ONLY_AFTER_A_CIVIC}.")

    def deed() -> None:
        # Only a step up is a moment of history, or two governments could be swapped for ever for the era score.
        slots = sum(RULES.governments[government].slots.values())
        if not empire.tallies.get(f"GOVERNMENT_OF_{slots}"):
            empire.tally(f"GOVERNMENT_OF_{slots}")
            empire.tally("GOVERNMENTS")
        empire.government = government
        reseat_cards(world, empire)
        world.tell(empire.id, Notice("government", government))

    return deed
