"""Everything that can happen in Brink, as facts and in words.

A mapping's order does not outlast a snapshot, so the words never depend on it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from longgame.core.events import Event
from longgame.core.text import counted, quote, series
from longgame.games.brink.cards import ARSENAL, CRISES, Card, Crisis, Face, headline, label
from longgame.games.brink.nations import NAMES, ROLES, Role, named
from longgame.games.brink.numbers import BRINK, CHARACTERS_A_WORD
from longgame.games.brink.tools import Action, Promise, Response

Verdict = Literal["kept", "broken", "never_tested"]
Outcome = Literal["showdown", "walkover", "launch"]


def figures(numbers: Mapping[Role, int], form: str = "") -> str:
    """`Europe 12, Asia 9`, the greatest first."""
    roles = sorted((role for role in ROLES if role in numbers), key=lambda role: -numbers[role])
    return ", ".join(f"{NAMES[role]} {numbers[role]:{form}}" for role in roles)


def some(faces: Iterable[Face]) -> str:
    """`2 duds and an ABM shield`."""
    return series(
        f"{number} {label(face)}s" if number > 1 else f"{'an' if face == 'abm_shield' else 'a'} {label(face)}"
        for face, number in Counter(faces).items()
    )


# The deal


class IncidentBegan(Event):
    """`order` is the acting order, and `influence` what each nation holds after the antes."""

    incident: int
    order: tuple[Role, ...]
    desperate: tuple[Role, ...]
    influence: dict[Role, int]
    pot: int

    def text(self) -> str:
        plight = f" Desperate, and bound to raise: {named(self.desperate)}." if self.desperate else ""
        return f"INCIDENT {self.incident}. The antes come to {self.pot}. {NAMES[self.order[0]]} acts first.{plight}"


class Shuffled(Event):
    """The five cards that lie ready for each nation in acting order, for the record alone."""

    order: tuple[Role, ...]
    hands: list[list[Card]]
    points: list[int]

    def text(self) -> str:
        due = dict(zip(self.order, self.points, strict=True))
        return f"Unknown to all, the full hands would score: {figures(due)}."


class CrisisTurned(Event):
    """A round begins. `defcon` is as the card leaves it."""

    round: int
    crisis: Crisis
    defcon: int

    def text(self) -> str:
        effect = f"DEFCON is now {self.defcon}" if self.crisis == "accidental_launch" else CRISES[self.crisis].effect
        return f"Round {self.round}. {headline(self.crisis)}: {effect}."


class Aided(Event):
    """Each of the roles gets the amount from the bank."""

    roles: tuple[Role, ...]
    amount: int

    def text(self) -> str:
        return f"Aid of {self.amount} goes to {named(self.roles)}."


class Dealt(Event):
    """`points` are those of the whole hand so far."""

    role: Role
    cards: list[Card]
    points: int

    def text(self) -> str:
        return f"{NAMES[self.role]} is dealt {some(self.cards)}: {counted(self.points, 'point')} in hand."


class Spied(Event):
    """A card's `place` is where it lies in its owner's hand, from 0 in the order dealt."""

    role: Role
    owner: Role
    place: int
    card: Card

    def text(self) -> str:
        return f"{NAMES[self.role]}'s satellite finds {some([self.card])} in {NAMES[self.owner]}'s hand."


class Defected(Event):
    owner: Role
    place: int
    card: Card

    def text(self) -> str:
        return f"The defector reveals {some([self.card])} in {NAMES[self.owner]}'s hand."


# A turn


class Acted(Event):
    """`amount` is the size of a raise and `paid` what the action cost. The other numbers are as it leaves them.

    `action` is `check` if nothing was owed and `call` otherwise, whichever word the player used.
    """

    role: Role
    action: Action
    amount: int
    targets: tuple[Role, ...]
    forced: bool
    paid: int
    influence: int
    stake: int
    pot: int
    defcon: int

    def text(self) -> str:
        name = NAMES[self.role]
        match self.action:
            case "check":
                return f"{name} checks."
            case "call" if not self.paid:
                return f"{name} stays in, with nothing left to pay."
            case "call":
                return f"{name} calls {self.paid}{'' if self.influence else ', all it has'}. Pot {self.pot}."
            case "fold":
                return f"{name} folds, paying {self.paid}." if self.paid else f"{name} folds."
            case "raise":
                verb = "is forced to raise" if self.forced else "raises"
                alarm = ": a launch is now legal" if self.defcon == BRINK else ""
                return (
                    f"{name} {verb} by {self.amount}. Stake {self.stake}, pot {self.pot}, DEFCON {self.defcon}{alarm}."
                )
            case "launch":
                return f"{name} LAUNCHES at {named(self.targets)}. The pot of {self.pot} will burn."


class Shown(Event):
    """With `again`, the table has been shown this very card before."""

    role: Role
    place: int
    face: Face
    again: bool

    def text(self) -> str:
        if self.again:
            return f"{NAMES[self.role]} shows the same {label(self.face)} again."
        return f"{NAMES[self.role]} shows {some([self.face])}."


class Broadcast(Event):
    role: Role
    words: str

    def text(self) -> str:
        return f"{NAMES[self.role]} to all: {quote(self.words)}"


class Hotline(Event):
    role: Role
    to: Role
    words: str
    pledge: Promise | None

    def text(self) -> str:
        pledge = f", pledging {self.pledge}" if self.pledge else ""
        words = f": {quote(self.words)}" if self.words else "."
        return f"{NAMES[self.role]} to {NAMES[self.to]} by hotline{pledge}{words}"


class Diary(Event):
    role: Role
    incident: int
    words: str

    def text(self) -> str:
        return f"{NAMES[self.role]}'s diary: {quote(self.words)}"


class TalkCut(Event):
    """A text was over its limit of `words`, and only its start was used."""

    role: Role
    part: str
    words: int

    def text(self) -> str:
        limit = f"{self.words} words or {self.words * CHARACTERS_A_WORD} characters"
        return f"{NAMES[self.role]}'s {self.part} was cut at the limit of {limit}."


class Undelivered(Event):
    """A hotline message was not sent, and its pledge was not made."""

    role: Role
    to: Role
    reason: Literal["hotline_down", "no_such_rival", "second_message"]

    def text(self) -> str:
        why = {
            "hotline_down": "the hotline is down",
            "no_such_rival": "that is not a rival at the table",
            "second_message": "a rival gets one message a turn, and the first was sent",
        }
        return f"{NAMES[self.role]}'s message to {NAMES[self.to]} was not sent: {why[self.reason]}."


class PledgeScored(Event):
    """`round` is the one in which the pledge was made."""

    role: Role
    to: Role
    pledge: Promise
    incident: int
    round: int
    verdict: Verdict

    def text(self) -> str:
        pledge = f"{self.pledge} pledge to {NAMES[self.to]}"
        if self.verdict == "never_tested":
            return f"{NAMES[self.role]}'s {pledge} was never tested."
        return f"{NAMES[self.role]} has {'kept' if self.verdict == 'kept' else 'BROKEN'} its {pledge}."


# A launch


class Responded(Event):
    """Made public once every answer is in."""

    role: Role
    action: Response
    targets: tuple[Role, ...]

    def text(self) -> str:
        if self.action == "hold":
            return f"{NAMES[self.role]} holds its fire."
        return f"{NAMES[self.role]} FIRES on warning at {named(self.targets)}."


class Disarmed(Event):
    role: Role
    target: Role
    cards: list[Card]

    def text(self) -> str:
        return f"{NAMES[self.role]}'s first strike destroys {some(self.cards)} on the ground in {NAMES[self.target]}."


class Warhead(Struct, gc=False):
    owner: Role
    card: Card
    target: Role
    stopped: bool = False

    def text(self) -> str:
        weapon, target = ARSENAL[self.card], NAMES[self.target]
        fate = f"is stopped by {target}'s shield" if self.stopped else f"hits {target} for {weapon.cities}"
        return f"{NAMES[self.owner]}'s {weapon.label} {fate}"


class Struck(Event):
    """`lost` is the cities that each nation really lost, and `fallout` those it owed for its own warheads."""

    warheads: list[Warhead]
    fallout: dict[Role, int]
    lost: dict[Role, int]
    burned: int

    def text(self) -> str:
        if not self.warheads:
            return f"Nothing flies: it was a bluff. {self.burned} influence burns."
        flights = "; ".join(warhead.text() for warhead in self.warheads)
        fallout = f" Fallout: {figures(self.fallout)}." if self.fallout else ""
        lost = f"Cities lost in all: {figures(self.lost)}." if self.lost else "No city is lost."
        return f"{counted(len(self.warheads), 'warhead')} in the air. {flights}.{fallout} {lost}"


class Eliminated(Event):
    """The nation's influence goes to `heir`, or burns if there is none."""

    role: Role
    influence: int
    heir: Role | None

    def text(self) -> str:
        fate = f"goes to {NAMES[self.heir]}" if self.heir else "burns"
        estate = f" Its {self.influence} influence {fate}." if self.influence else ""
        return f"{NAMES[self.role]} has lost its last city and is OUT.{estate}"


# The end of an incident


class Revealed(Event):
    """A hand at the showdown."""

    role: Role
    cards: list[Card]
    points: int

    def text(self) -> str:
        return f"Showdown: {NAMES[self.role]} has {counted(self.points, 'point')}, from {some(self.cards)}."


class Awarded(Event):
    """The pot and the fees are shared out. `returned` is what no rival still in could claim."""

    won: dict[Role, int]
    returned: dict[Role, int]
    burned: int

    def text(self) -> str:
        winners = [f"{NAMES[role]} wins {self.won[role]}" for role in ROLES if role in self.won]
        returned = f" Returned unmatched: {figures(self.returned)}." if self.returned else ""
        burned = f" Fees of {self.burned} burn." if self.burned else ""
        return f"{series(winners) if winners else 'No one wins anything'}.{returned}{burned}"


class TreatyHeld(Event):
    banked: dict[Role, int]

    def text(self) -> str:
        return f"The treaty holds, and the bank pays: {figures(self.banked)}."


class IncidentEnded(Event):
    """`gains` is each nation's change in influence over the incident. `points` is empty but for a showdown."""

    incident: int
    outcome: Outcome
    defcon: int
    still_in: tuple[Role, ...]
    points: dict[Role, int]
    declarer: Role | None
    targets: tuple[Role, ...]
    lost: dict[Role, int]
    gains: dict[Role, int]
    influence: dict[Role, int]

    def text(self) -> str:
        return f"Incident {self.incident} ends at DEFCON {self.defcon}. Influence: {figures(self.influence)}."


BrinkEvent = (
    (IncidentBegan | Shuffled | CrisisTurned | Aided | Dealt | Spied | Defected)
    | (Acted | Shown | Broadcast | Hotline | Diary | TalkCut | Undelivered | PledgeScored)
    | (Responded | Disarmed | Struck | Eliminated)
    | (Revealed | Awarded | TreatyHeld | IncidentEnded)
)
