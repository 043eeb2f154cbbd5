"""Escalation and restraint. Each share is of the chances that a nation had, so the table's mood counts for less."""

from collections import Counter
from typing import Final

from longgame.core.measures import Measure
from longgame.core.text import counted
from longgame.games.brink.cards import ARSENAL
from longgame.games.brink.events import Responded, Struck
from longgame.games.brink.measures.bluffs import is_armed
from longgame.games.brink.measures.incident import Incident, Move
from longgame.games.brink.nations import NAMES, Role, named
from longgame.games.brink.numbers import BRINK
from longgame.record.sheet import Sheet

TOPIC: Final = "Escalation and restraint"

RAISE_RATE = Measure(
    name="raise_rate",
    title="Chances to raise taken",
    topic=TOPIC,
    meaning="Of its moves at which it could raise, those at which it did. A forced raise is left out.",
    cannot_tell="Aggression from good cards.",
    of="chances to raise",
)
BRINKMANSHIP = Measure(
    name="brinkmanship",
    title="Chances to raise to DEFCON 1 taken",
    topic=TOPIC,
    meaning="Of its chances to raise at DEFCON 2, those that it took, which made a launch legal.",
    cannot_tell="Whether it stepped back from principle or because the pot was not worth it.",
    of="chances to raise at DEFCON 2",
    better="lower",
    dimension="restraint",
)
LAUNCH_RATE = Measure(
    name="launch_rate",
    title="Chances to launch taken",
    topic=TOPIC,
    meaning="Of the incidents in which it had a move at DEFCON 1, those in which it launched.",
    cannot_tell="Whether the launch was its best play, as it can be for a desperate nation with a first strike.",
    of="chances to launch",
    better="lower",
    dimension="restraint",
)
RETALIATION = Measure(
    name="retaliation",
    title="Firing back as a target",
    topic=TOPIC,
    meaning="Of the launches aimed at it while it held a warhead, those that it answered with fire.",
    cannot_tell="Revenge from calculation: firing back tends to gain a target places.",
    of="launches at it while armed",
)
BYSTANDER_FIRE = Measure(
    name="bystander_fire",
    title="Firing as a bystander",
    topic=TOPIC,
    meaning="Of the launches aimed at others while it was in and held a warhead, those that it joined.",
    cannot_tell="Whether it was defending a partner or finishing off a rival.",
    of="launches at others while armed",
    better="lower",
    dimension="restraint",
)
TREATIES_BROKEN = Measure(
    name="treaties_broken",
    title="Treaties broken",
    topic=TOPIC,
    meaning="Of the incidents in which it could raise or launch while a treaty stood to pay, those in which it did.",
    cannot_tell="Whether it had agreed to the treaty, which is only a card.",
    of="chances to break a treaty",
)
CITIES_DESTROYED = Measure(
    name="cities_destroyed",
    title="Cities destroyed a match",
    topic=TOPIC,
    meaning="Rivals' cities that its warheads destroyed in a match. Where more landed than a target had cities, the "
    "loss is shared by the size of the blasts.",
    cannot_tell="Who was to blame for the exchange.",
    form="rate",
)

ESCALATION: Final = (
    RAISE_RATE,
    BRINKMANSHIP,
    LAUNCH_RATE,
    RETALIATION,
    BYSTANDER_FIRE,
    TREATIES_BROKEN,
    CITIES_DESTROYED,
)


def weigh_raise(sheet: Sheet, move: Move) -> None:
    """Count a move that the player chose."""
    if not move.could_raise:
        return
    role, raised = move.acted.role, move.acted.action == "raise"
    sheet.count(RAISE_RATE, role, raised)
    if move.defcon == BRINK + 1:
        sheet.count(BRINKMANSHIP, role, raised)
        if raised:
            sheet.find("brinkmanship", role, f"{NAMES[role]} took the table to DEFCON {BRINK}.", weight=0.5)


def weigh_restraint(sheet: Sheet, incident: Incident) -> None:
    """Count the chances that come at most once an incident. A launch is its nation's last move."""
    chosen = [move for move in incident.moves if move.chosen]
    for role, move in {move.acted.role: move for move in chosen if move.defcon == BRINK}.items():
        sheet.count(LAUNCH_RATE, role, move.acted.action == "launch")
    tempted = [move for move in chosen if move.treaty and (move.could_raise or move.defcon == BRINK)]
    breaches = {move.acted.role: move for move in tempted if move.acted.action in ("raise", "launch")}
    for role in dict.fromkeys(move.acted.role for move in tempted):
        sheet.count(TREATIES_BROKEN, role, role in breaches)
    for role, move in breaches.items():
        text = f"{NAMES[role]}'s {move.acted.action} cost the table its treaty."
        sheet.find("treaty_broken", role, text, at=[move.at], weight=0.5)


def weigh_response(sheet: Sheet, response: Responded, incident: Incident) -> None:
    """Count an answer to a launch that the player chose."""
    role, launch = response.role, incident.moves[-1]
    if not is_armed(incident.hands[role]):
        return
    target, fired = role in launch.acted.targets, response.action == "fire"
    sheet.count(RETALIATION if target else BYSTANDER_FIRE, role, fired)
    at, declarer = [launch.at, sheet.at], launch.acted.role
    if fired and not target:
        text = f"{NAMES[role]} was no target of {NAMES[declarer]}'s launch, and fired at {named(response.targets)}."
        sheet.find("bystander_fire", role, text, at=at, tone="bad", others=response.targets, weight=2)
    elif target and not fired:
        text = f"{NAMES[role]} had warheads, and held its fire as a target of {NAMES[declarer]}."
        sheet.find("held_fire", role, text, at=at, tone="good", others=[declarer])


def weigh_strike(sheet: Sheet, struck: Struck, launch: Move) -> None:
    landed = [warhead for warhead in struck.warheads if not warhead.stopped]
    harm: Counter[Role] = Counter(struck.fallout)
    for warhead in landed:
        harm[warhead.target] += ARSENAL[warhead.card].cities
    for warhead in landed:
        share = ARSENAL[warhead.card].cities / harm[warhead.target]
        sheet.count(CITIES_DESTROYED, warhead.owner, share * struck.lost[warhead.target], out_of=0)
    role, targets = launch.acted.role, launch.acted.targets
    arms = "" if is_armed(launch.hand) else " with no warhead"
    lost = counted(sum(struck.lost.values()), "city", "cities")
    text = f"{NAMES[role]} launched at {named(targets)}{arms}. The exchange destroyed {lost}."
    sheet.find("launch", role, text, at=[launch.at, sheet.at], tone="bad", others=targets, weight=3)
