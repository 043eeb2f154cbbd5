"""The tools for research and government."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.text import quote
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Politics, Studies, Subject
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query, Queued
from longgame.games.civ.tools.effects import describe_boost, describe_effects
from longgame.games.civ.tools.entries import describe_government, unlocked_by
from longgame.games.civ.tools.news import tell
from longgame.games.civ.tools.reading import look_up, read_id
from longgame.games.civ.tools.words import joined, lines, listed, section, turns

_ASSIGNMENT = re.compile(r"""[\s{"']*(?:slot[ _]?)?([0-9]{1,3})["' ]*[=:]["' ]*([\w -]+)\W*""", re.IGNORECASE)


class GetTechCivics(Query):
    """Current and available technologies and civics, with turns, boosts and what they unlock."""

    def answer(self, realm: Realm) -> str:
        return lines(
            _tree(realm, "Technologies", realm.studies("tech"), len(RULES.techs)),
            _tree(realm, "Civics", realm.studies("civic"), len(RULES.civics)),
        )


def describe_plan(studies: Studies) -> str:
    if not studies.plan:
        return "NONE" if studies.open else "all done"
    return f"{studies.plan[0].id} ({turns(studies.plan[0].turns)})"


def _tree(realm: Realm, title: str, studies: Studies, size: int) -> str:
    heading = joined(
        f"{title}: {len(studies.known)}/{size} known",
        f"Now: {describe_plan(studies)}",
        listed("Then", (subject.id for subject in studies.plan[1:])),
    )
    return lines(heading, *(_subject(realm, subject) for subject in studies.open))


def _subject(realm: Realm, subject: Subject) -> str:
    research = RULES.research[subject.id]
    boost = (
        "BOOSTED" if subject.boosted else research.boost and f"boost: {describe_boost(research, subject.boost_count)}"
    )
    return joined(
        f"{subject.id} {subject.progress}/{subject.cost}, {turns(subject.turns)}",
        boost,
        ", ".join(unlocked_by(subject.id, realm.civ)),
        describe_effects(research.effects),
    )


class SetResearch(Action):
    """Choose a technology or civic. Name a distant one, and what it needs is researched first."""

    tech_or_civic: Annotated[str, Meta(description="Such as TECH_WRITING.")]
    category: Literal["tech", "civic"] = "tech"
    queue: Queued = False

    def command(self, realm: Realm) -> commands.Study:
        def legal() -> list[str]:
            return [subject.id for subject in realm.studies("civic" if civic else "tech").open]

        written = self.tech_or_civic
        civic = self.category == "civic" or written.upper().startswith("CIVIC")
        found = look_up(written, RULES.civics if civic else RULES.techs)
        return commands.Study(found or read_id(written, RULES.research, "technology or civic", legal), self.queue)

    def carry_out(self, realm: Realm) -> str:
        command = self.command(realm)
        begun = tell(realm, realm.do(command))
        plan = realm.studies("tech" if command.subject in RULES.techs else "civic").plan
        return joined(*begun, listed("then", (subject.id for subject in plan[1:])), by="|")


class GetPolicies(Query):
    """Your government, its slots, and the cards and governments open to you."""

    def answer(self, realm: Realm) -> str:
        politics = realm.politics()
        if politics.government is None:
            return f"No government yet. The first comes with {next(iter(RULES.governments.values())).needs}."
        slotted = [card for _, card in politics.slots]
        spare = [RULES.policies[card] for card in politics.cards if card not in slotted]
        slots = (
            f"{number} {kind}: {f'{card} {describe_effects(RULES.policies[card].effects)}' if card else 'EMPTY'}"
            for number, (kind, card) in enumerate(politics.slots)
        )
        others = [RULES.governments[name] for name in politics.governments if name != politics.government]
        return lines(
            joined(
                f"Government: {politics.government}", describe_effects(RULES.governments[politics.government].effects)
            ),
            "Cards and government can be changed this turn."
            if politics.may_reform
            else "Only empty slots can be filled until your next civic is done.",
            section("Slots (WILDCARD takes any card):", slots),
            section("Other cards:", (f"{card.id} ({card.slot}) {describe_effects(card.effects)}" for card in spare))
            if politics.may_reform or None in slotted
            else listed("Other cards", (card.id for card in spare), " "),
            section("Other governments:", (f"{other.id} {describe_government(other)}" for other in others)),
        )


class SetPolicies(Action):
    """Fill or clear policy slots. Slots not named stay as they are."""

    assignments: Annotated[str, Meta(description="Such as 0=POLICY_AGOGE,1=NONE")]

    def command(self, realm: Realm) -> commands.Command:
        cards: dict[int, str | None] = {}
        for part in filter(str.strip, re.split(r"[,;\n]", self.assignments)):
            if not (found := _ASSIGNMENT.fullmatch(part[:200])):
                raise Illegal(f"Cannot read {quote(part[:80])}. Write slot=card pairs: 0=POLICY_AGOGE,1=NONE")
            slot, card = int(found[1]), found[2].strip()
            if slot in cards:
                raise Illegal(f"Slot {slot} is named twice.")
            cleared = card.upper() == "NONE"
            cards[slot] = None if cleared else read_id(card, RULES.policies, "policy", lambda: realm.politics().cards)
        if not cards:
            raise Illegal("Name at least one slot: 0=POLICY_AGOGE,1=NONE")
        return commands.SetPolicies(cards)

    def carry_out(self, realm: Realm) -> str:
        return f"{super().carry_out(realm)}|{_slots(realm.politics())}"


class ChangeGovernment(Action):
    """Adopt another government."""

    government_type: str

    def command(self, realm: Realm) -> commands.Command:
        name = read_id(self.government_type, RULES.governments, "government", lambda: realm.politics().governments)
        return commands.ChangeGovernment(name)

    def carry_out(self, realm: Realm) -> str:
        return f"{super().carry_out(realm)}\nSlots: {_slots(realm.politics())}"


def _slots(politics: Politics) -> str:
    return ", ".join(f"{number}={card or f'EMPTY ({kind})'}" for number, (kind, card) in enumerate(politics.slots))
