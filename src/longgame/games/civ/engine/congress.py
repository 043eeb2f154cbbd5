"""Favor, and the World Congress where it is spent."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from longgame.core.errors import Illegal
from longgame.core.streams import stream
from longgame.games.civ.api.affairs import Congress, Reasons, Verdict
from longgame.games.civ.api.commands import Vote
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine.state import Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.voting import price_of, votes_for

NUMBERS = RULES.numbers.congress
_MOST_VOTES = 100


def suzerainties(world: World, empire: Empire) -> int:
    return sum([minor.suzerain == empire.id for minor in world.city_states])


def alliances(empire: Empire) -> int:
    return sum([relation.alliance is not None for relation in empire.relations.values()])


def favor_sources(world: World, empire: Empire) -> Reasons:
    capitals = sum([city.original_capital and city.founder != empire.id for city in empire.cities.values()])
    aggrieved = (world.empires[other] for other in empire.relations)
    grievances = sum([civ.relations[empire.id].grievances for civ in aggrieved if civ.playing])
    sources = (
        ("government and other effects", int(world.books[empire.id].bonuses("favor"))),
        ("suzerainties", NUMBERS.favor["suzerainty"] * suzerainties(world, empire)),
        ("alliances", NUMBERS.favor["alliance"] * alliances(empire)),
        ("captured capitals", NUMBERS.favor["captured_capital"] * capitals),
        ("grievances against you", -(grievances // NUMBERS.grievances_per_favor)),
    )
    return tuple(source for source in sources if source[1])


def favor_rate(world: World, empire: Empire) -> int:
    return sum([amount for _, amount in favor_sources(world, empire)])


def earn_favor(world: World, empire: Empire) -> None:
    empire.favor = max(0, empire.favor + favor_rate(world, empire))


def points_of(world: World, empire: Empire) -> int:
    return max(0, empire.diplomatic_points + int(world.books[empire.id].bonuses("diplomatic_points")))


# Voting


def awaits_votes(world: World, empire: Empire) -> bool:
    congress = world.state.congress
    return congress.next_session == world.state.turn and empire.id not in congress.ballots


def queue_votes(world: World, empire: Empire, ballot: tuple[Vote, ...]) -> Deed:
    congress = world.state.congress
    if congress.next_session is None:
        raise Illegal(f"The World Congress is not called until the world enters {NUMBERS.era}.")
    for vote in ballot:
        _check_vote(world, empire, vote)
    if len({vote.resolution for vote in ballot}) < len(ballot):
        raise Illegal("You vote once on each resolution, for one option and one target.")

    def deed() -> None:
        congress.ballots[empire.id] = ballot
        world.tell(empire.id, Notice("votes_queued", amount=sum(price_of(vote.votes) for vote in ballot)))

    return deed


def _check_vote(world: World, empire: Empire, vote: Vote) -> None:
    if vote.resolution not in (agenda := world.state.congress.agenda):
        raise Illegal(f"{vote.resolution} is not on the agenda, which is: {', '.join(agenda)}.")
    if vote.option not in (1, 2) or not 1 <= vote.votes <= _MOST_VOTES:
        raise Illegal(f"The option is 1 for A or 2 for B, and the votes are from 1 to {_MOST_VOTES}.")
    players = (player for player in sorted((empire.id, *empire.relations)) if world.empires[player].playing)
    targets = dict(enumerate(RULES.resolutions[vote.resolution].choices))
    targets = targets or {player: RULES.civilizations[world.empires[player].civ].name for player in players}
    if vote.target not in targets:
        listed = ", ".join(f"{number} ({name})" for number, name in targets.items())
        raise Illegal(f"The target of {vote.resolution} is one of: {listed}.")


def convene(world: World) -> None:
    """At the end of each round: call the first session, or hold the one that is due and call the next."""
    state, congress = world.state, world.state.congress
    if congress.next_session is None and state.era >= RULES.numbers.eras.index(NUMBERS.era):
        _call(world, state.turn + NUMBERS.notice)
    elif congress.next_session == state.turn:
        _hold_session(world)
        _call(world, state.turn + NUMBERS.interval)


def _call(world: World, turn: int) -> None:
    congress, eras = world.state.congress, RULES.numbers.eras[: world.state.era + 1]
    timely = [resolution for resolution in RULES.resolutions.values() if resolution.era in eras]
    ordinary = [resolution.id for resolution in timely if not resolution.points]
    decisive = [resolution.id for resolution in timely if resolution.points and "diplomatic" in world.setup.victories]
    congress.agenda = [*stream(world.seed, "agenda", turn).sample(ordinary, NUMBERS.resolutions), *decisive]
    congress.next_session, congress.ballots = turn, {}
    world.announce(Notice("congress_called", amount=turn))


def _hold_session(world: World) -> None:
    congress, random = world.state.congress, stream(world.seed, "session", world.state.turn)
    voters = [empire for empire in world.civs if empire.playing]
    cast = [(empire, _pay(empire, vote)) for empire in voters for vote in congress.ballots.get(empire.id, ())]
    before = {empire.id: points_of(world, empire) for empire in voters}
    congress.in_force = []
    for name in congress.agenda:
        _decide(world, name, [(empire, vote) for empire, vote in cast if vote.resolution == name], random)
    # The cities of one who has conceded still stand, and resolutions still bind them.
    for empire in world.civs:
        world.books[empire.id].sources_changed()
    for empire in voters:
        if change := points_of(world, empire) - before[empire.id]:
            world.tell(empire.id, Notice("diplomatic_points", amount=change))


def _pay(empire: Empire, vote: Vote) -> Vote:
    votes = min(vote.votes, votes_for(empire.favor))
    empire.favor -= price_of(votes)
    return replace(vote, votes=votes)


def _decide(world: World, name: str, cast: list[tuple[Empire, Vote]], random: Random) -> None:
    """The option with more votes wins, and then the target with most among its votes. Lots break a tie of targets.

    The other option's voters get their favor back, and those who chose another target half of it.
    """
    totals = [sum(vote.votes for _, vote in cast if vote.option == option) for option in (1, 2)]
    option = 0 if totals[0] == totals[1] else 1 + (totals[1] > totals[0])
    targets: Counter[int] = Counter()
    for _, vote in cast:
        targets[vote.target] += vote.votes * (vote.option == option)
    best = [target for target in sorted(targets) if option and targets[target] == max(targets.values())]
    target = random.choice(best) if best else None
    for empire, vote in cast:
        if (vote.option, vote.target) == (option, target):
            empire.diplomatic_points += 1
        else:
            empire.favor += price_of(vote.votes) // (2 if vote.option == option else 1)
    if target is None:
        world.announce(Notice("resolution_tied", name))
        return
    resolution = RULES.resolutions[name]
    world.state.congress.in_force.append(Verdict(name, option, target, (totals[0], totals[1]), targets[target]))
    if resolution.choices:
        world.announce(Notice("resolution_passed", name, option, detail=resolution.choices[target]))
    else:
        named = world.empires[target]
        named.diplomatic_points += (
            resolution.points if option == 1 else -min(resolution.points, points_of(world, named))
        )
        world.announce(Notice("resolution_passed", name, option, other=target))


def view(world: World, empire: Empire) -> Congress:
    congress = world.state.congress
    in_force = (
        each
        if RULES.resolutions[each.resolution].choices
        else replace(each, target=world.as_known(empire, each.target))
        for each in congress.in_force
    )
    return Congress(
        next_session=congress.next_session,
        agenda=tuple(congress.agenda),
        ballot=congress.ballots.get(empire.id),
        in_force=tuple(in_force),
        favor=empire.favor,
        favor_sources=favor_sources(world, empire),
    )
