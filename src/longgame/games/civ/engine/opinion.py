"""What leaders think of each other. It binds no one, but bots go by it."""

from longgame.games.civ.api.affairs import Reasons
from longgame.games.civ.engine import diplomacy, religion, victory
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def opinion(world: World, holder: Empire, subject: Empire) -> Reasons:
    points, turn = RULES.numbers.opinion, world.state.turn
    ours, theirs = holder.relations[subject.id], subject.relations[holder.id]
    agenda = RULES.agendas[RULES.civilizations[holder.civ].agenda]
    own, other = (getattr(victory.standing(world, civ), agenda.measure) for civ in (holder, subject))
    creed = religion.prevailing(world, holder)
    facts = {
        theirs.mission or "delegation": theirs.mission is not None,
        "allies" if ours.alliance else "friends": ours.friends_until >= turn,
        "open_borders": theirs.borders_open_until >= turn,
        "same_government": holder.government is not None and holder.government == subject.government,
        "same_religion": creed is not None and creed == religion.prevailing(world, subject),
        "denounced": diplomacy.is_feuding(world, holder.id, subject.id),
    }
    reasons = [
        (agenda.name, points["agenda"] * (1 if (other >= own) != agenda.jealous else -1)),
        *((fact.replace("_", " "), points[fact]) for fact, holds in facts.items() if holds),
        ("grievances", -(ours.grievances // points["grievances"])),
    ]
    return tuple(reason for reason in reasons if reason[1])
