"""Declaring war, with or without a cause, and making peace."""

from collections.abc import Callable

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import War
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine import city_states, diplomacy
from longgame.games.civ.engine.state import Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

NUMBERS = RULES.numbers


def _founders(empire: Empire, other: Empire) -> list[int]:
    """Of the cities that the other is known to hold."""
    return [city.founder for city in empire.sightings.values() if city.owner == other.id]


def _has_converted(world: World, empire: Empire, other: Empire) -> bool:
    return bool(empire.religion and other.religion and world.flocks()[empire.id][other.religion])


def _holds_a_friends_city(world: World, empire: Empire, other: Empire) -> bool:
    friends = [player for player, relation in empire.relations.items() if relation.friends_until >= world.state.turn]
    return any(founder in friends for founder in _founders(empire, other))


def _attacks_a_client(world: World, empire: Empire, other: Empire) -> bool:
    return any(minor.suzerain == empire.id and world.at_war(other.id, minor.id) for minor in world.city_states)


def _borders(world: World, empire: Empire, other: Empire) -> bool:
    reach, needed = NUMBERS.casus_belli["territorial_reach"], NUMBERS.casus_belli["territorial_cities"]
    theirs = [place for place, city in empire.sightings.items() if city.owner == other.id]
    pairs = [
        (ours.at, at) for ours in empire.cities.values() for at in theirs if world.grid.distance(ours.at, at) <= reach
    ]
    return all(len(set(side)) >= needed for side in zip(*pairs, strict=True)) and bool(pairs)


_CAUSES: dict[War, tuple[Callable[[World, Empire, Empire], bool], str]] = {
    "holy_war": (_has_converted, "you have founded a religion, and theirs has converted a city of yours"),
    "liberation_war": (_holds_a_friends_city, "they hold a city that a friend of yours founded"),
    "reconquest_war": (lambda _, us, them: us.id in _founders(us, them), "they hold a city that you founded"),
    "protectorate_war": (_attacks_a_client, "they are at war with a city-state whose suzerain you are"),
    "colonial_war": (
        lambda _, us, them: us.era - them.era >= NUMBERS.casus_belli["colonial_eras"],
        f"they are {NUMBERS.casus_belli['colonial_eras']} eras behind you",
    ),
    "territorial_war": (
        _borders,
        "{territorial_cities} of their cities are within {territorial_reach} tiles of as many of yours".format_map(
            NUMBERS.casus_belli
        ),
    ),
}


def why_no_war(world: World, empire: Empire, other: int) -> str | None:
    """What rules out every kind."""
    relation, turn = diplomacy.relation_with(world, empire, other), world.state.turn
    if reason := diplomacy.why_no_dealings(world, empire, other):
        return reason
    if relation.friends_until >= turn:
        return f"You are declared friends until turn {relation.friends_until}."
    return f"Your peace treaty holds until turn {relation.truce_until}." if relation.truce_until >= turn else None


def why_no_cause(world: World, empire: Empire, other: int, war: War) -> str | None:
    if war == "surprise_war":
        if any(world.books[player].bonuses("no_surprise_war") for player in (empire.id, other)):
            return "One of you can have no part in a surprise war. Denounce first, then declare a formal war."
        return None
    if war != "protectorate_war" and not _is_announced(world, empire, other):
        return f"That war comes {NUMBERS.denounce_notice} turns or more after a denouncement."
    if war == "formal_war":
        return None
    if not world.books[empire.id].bonuses("casus_belli"):
        return "You do not yet have the civic that gives casus belli."
    holds, words = _CAUSES[war]
    return None if holds(world, empire, world.empires[other]) else f"That war needs its cause: {words}."


def _is_announced(world: World, empire: Empire, other: int) -> bool:
    for side in (empire.relations[other], world.empires[other].relations[empire.id]):
        if (
            diplomacy.denounces_until(world, side)
            and world.state.turn - (side.denounced_on or 0) >= NUMBERS.denounce_notice
        ):
            return True
    return False


def declare(world: World, empire: Empire, other: int, war: War) -> Deed:
    if other in empire.ties:
        return _attack_city_state(world, empire, other)
    if reason := why_no_war(world, empire, other) or why_no_cause(world, empire, other, war):
        raise Illegal(reason)
    return lambda: start(world, empire, other, war)


def start(world: World, attacker: Empire, victim: int, cause: str) -> None:
    """The victim's allies join in, if they have met the attacker and no pact binds them to it."""
    world.tell(attacker.id, Notice("war_declared", cause, other=victim))
    world.tell(victim, Notice("war_received", cause, other=attacker.id))
    diplomacy.aggrieve(world, victim, attacker.id, cause)
    pair = {attacker.id, victim}
    for one, other in ((attacker.id, victim), (victim, attacker.id)):
        relation = world.empires[one].relations[other]
        relation.war_since, relation.borders_open_until, relation.mission = world.state.turn, 0, None
        world.empires[one].tally("WARS")
        diplomacy.withdraw(world, world.empires[one], [other])
    diplomacy.cut_ties(world, lambda one, other: {one, other} == pair)
    world.announce(Notice("war_between", cause, other=attacker.id, third=victim), save=pair)
    for player, relation in list(world.empires[victim].relations.items()) if cause != "defensive_war" else ():
        ally = world.empires[player]
        if relation.alliance and attacker.id in ally.relations and not why_no_war(world, ally, attacker.id):
            start(world, ally, attacker.id, "defensive_war")


def make_peace(world: World, one: int, other: int) -> None:
    for side in (world.empires[one].relations[other], world.empires[other].relations[one]):
        side.war_since = side.denounced_on = None
        side.truce_until = world.state.turn + NUMBERS.treaty_turns
    world.announce(Notice("peace_between", other=one, third=other), save=(one, other))


# With city-states


def _attack_city_state(world: World, empire: Empire, other: int) -> Deed:
    """It takes no cause. The attacker's envoys are lost, and all who have envoys there are aggrieved."""
    tie = city_states.tie_with(world, empire, other)
    if tie.war_since is not None:
        raise Illegal("You are at war with it.")
    if tie.truce_until >= world.state.turn:
        raise Illegal(f"Your peace treaty holds until turn {tie.truce_until}.")

    def deed() -> None:
        tie.war_since = world.state.turn
        world.tell(empire.id, Notice("war_declared", "surprise_war", other=other))
        city_states.set_envoys(world, empire, other, 0)
        diplomacy.withdraw(world, empire, [other])
        diplomacy.cut_ties(world, lambda one, two: {one, two} == {empire.id, other})
        for patron in map(world.empires.__getitem__, empire.relations):
            if other in patron.ties and patron.ties[other].envoys:
                diplomacy.aggrieve(world, patron.id, empire.id, "city_state_war")
        world.announce(Notice("war_between", "surprise_war", other=empire.id, third=other), save=[empire.id])

    return deed


def spare_city_state(world: World, empire: Empire, other: int) -> Deed:
    tie = city_states.tie_with(world, empire, other)
    if tie.war_since is None:
        raise Illegal("You are not at war with it.")
    if world.state.turn < (earliest := tie.war_since + NUMBERS.treaty_turns):
        raise Illegal(f"Peace cannot be made before turn {earliest}.")

    def deed() -> None:
        tie.war_since, tie.truce_until = None, world.state.turn + NUMBERS.treaty_turns
        world.tell(empire.id, Notice("they_accepted", "peace", other=other))

    return deed
