"""The bot's dealings with other civilizations."""

from collections.abc import Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import Proposal, Rival
from longgame.games.civ.bots.army import can_take
from longgame.games.civ.bots.outlook import WARLIKE, Outlook
from longgame.games.civ.rules import RULES

# In gold, over the length of a deal.
_GOLD_PER_TURN, _NEW_LUXURY, _SPARE_LUXURY, _LOT, _BORDERS = 20, 200, 60, 70, 30
_ASKS_EVERY = 16
_WEARY_AFTER = 45
_GRUDGE = 50
_MUSTER_RING, _VANGUARD = 5, 10


def answer_proposals(outlook: Outlook) -> Iterator[c.Command]:
    for proposal in outlook.realm.proposals():
        accept = c.Answer(proposal.sender, proposal.kind, True)
        agreeable = _is_agreeable(outlook, proposal) and not outlook.realm.obstacle(accept)
        yield accept if agreeable else c.Answer(proposal.sender, proposal.kind, False)


def _is_agreeable(outlook: Outlook, proposal: Proposal) -> bool:
    rival = outlook.rivals[proposal.sender]
    if proposal.kind == "friendship":
        return _is_friendly(outlook, rival)
    if proposal.kind == "deal" and rival.our_grievances > _GRUDGE and proposal.take.open_borders:
        return False
    (given_now, given_later), (taken_now, taken_later) = (
        _price(outlook, terms, ours) for terms, ours in ((proposal.give, False), (proposal.take, True))
    )
    margin = 0 if proposal.kind == "deal" else 50 if _wants_peace(outlook, rival) else -600
    # What lasts ends with a war or an empty treasury, so it never pays for what is handed over at once.
    return given_now + max(0, margin) >= taken_now and given_now + given_later + margin >= taken_now + taken_later


def _price(outlook: Outlook, terms: c.Terms, ours: bool) -> tuple[int, int]:
    """What terms are worth to this bot: the part that changes hands at once, and the part that lasts."""
    holdings = outlook.realm.holdings()
    now, later = terms.gold, terms.gold_per_turn * (_GOLD_PER_TURN + 10 * ours) + _BORDERS * terms.open_borders
    for resource in terms.resources:
        if RULES.resources[resource].kind == "LUXURY":
            vital = holdings.luxuries.get(resource, 0) == (1 if ours else 0)
            later += _NEW_LUXURY + 20 * ours if vital else _SPARE_LUXURY * ours
        else:
            short = holdings.stockpiles.get(resource, 0) < 2 * RULES.numbers.resource_lot
            now += _LOT * (1 + short) if ours else _LOT * short // 2
    return now, later


def _is_friendly(outlook: Outlook, rival: Rival) -> bool:
    covets = outlook.temper >= WARLIKE and any(
        city.owner == rival.standing.player and outlook.from_home(city.at) < 20 for city in outlook.foreign_cities
    )
    return rival.our_grievances < _GRUDGE / 2 and not covets and outlook.temper < 1


def _wants_peace(outlook: Outlook, rival: Rival) -> bool:
    """A war is worth going on with while there is a city to take, unless it has dragged on with no siege laid."""
    goal = outlook.objective
    if goal is None or goal.owner != rival.standing.player or rival.at_war_since is None:
        return True
    winning = goal.health < RULES.numbers.city_health or outlook.overview.military > 2 * rival.standing.military
    if winning and can_take(outlook, goal):
        return False
    outmatched = outlook.overview.military < rival.standing.military
    return outmatched or outlook.temper < WARLIKE or outlook.turn - rival.at_war_since > _WEARY_AFTER


def make_overtures(outlook: Outlook) -> Iterator[c.Command]:
    for player, rival in outlook.rivals.items():
        # Each rival gets its own turns in the cycle, so that a model is not pestered by all at once.
        phase = (outlook.turn + 5 * player + 3 * outlook.realm.player) % _ASKS_EVERY
        ideas: list[c.Command] = []
        if "peace" in rival.proposals and phase % 8 == 0 and _wants_peace(outlook, rival):
            ideas.append(c.Propose(player, "peace"))
        elif phase == 0 and "friendship" in rival.proposals and _is_friendly(outlook, rival):
            refused_lately = rival.declined_on is not None and outlook.turn - rival.declined_on < 3 * _ASKS_EVERY
            ideas += [] if refused_lately else [c.Propose(player, "friendship")]
        elif phase == _ASKS_EVERY // 2 and "deal" in rival.proposals:
            ideas += _swap(outlook, player)
        elif phase == _ASKS_EVERY // 4 and rival.friends_until and rival.borders_closed:
            ideas.append(c.Propose(player, "deal", c.Terms(open_borders=True), c.Terms(open_borders=True)))
        elif phase == 1 and rival.their_grievances and outlook.overview.gold > 200:
            ideas.append(c.MakeGesture(player, "delegation"))
        yield from (idea for idea in ideas if not outlook.realm.obstacle(idea))


def _swap(outlook: Outlook, player: int) -> list[c.Propose]:
    """One of our spare luxuries for one that we lack."""
    realm = outlook.realm
    held, theirs = realm.holdings().luxuries, realm.tradable(player).resources
    spare = [name for name in realm.tradable(realm.player).resources if held.get(name, 0) > 1 and name not in theirs]
    wanted = [name for name in theirs if name not in held and RULES.resources[name].kind == "LUXURY"]
    if not (spare and wanted):
        return []
    choice = wanted[outlook.turn // _ASKS_EVERY % len(wanted)]
    return [c.Propose(player, "deal", c.Terms(resources=(spare[0],)), c.Terms(resources=(choice,)))]


def start_war(outlook: Outlook) -> c.MakeGesture | None:
    """Once the army can take its objective and has gathered at the nearest city."""
    goal = outlook.objective
    if goal is None or goal.owner in outlook.enemies or not can_take(outlook, goal):
        return None
    rival, rally = outlook.rivals[goal.owner], outlook.nearest_city(goal.at).at
    gathered = sum(outlook.grid.distance(unit.at, rally) <= _MUSTER_RING for unit in outlook.soldiers)
    edge = 1.8 - 0.9 * outlook.temper
    if (
        gathered < min(_VANGUARD, 0.6 * len(outlook.soldiers))
        or outlook.overview.military < edge * rival.standing.military
    ):
        return None
    ways: tuple[c.Gesture, ...] = ("formal_war", "surprise_war", "denounce")
    return next((c.MakeGesture(goal.owner, way) for way in ways if way in rival.gestures), None)
