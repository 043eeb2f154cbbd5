"""The bot's dealings with other civilizations."""

from collections.abc import Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import Proposal, Rival
from longgame.games.civ.bots.army import can_take
from longgame.games.civ.bots.legal import first_legal
from longgame.games.civ.bots.outlook import WARLIKE, Outlook
from longgame.games.civ.rules import RULES

# In gold, over the length of a deal.
_GOLD_PER_TURN, _NEW_LUXURY, _SPARE_LUXURY, _LOT, _BORDERS = 20, 200, 60, 70, 30
_FAVOR = 4
_FRIEND, _ALLY = -8, 12
"""The least opinion for each."""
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
    if proposal.kind in ("friendship", "alliance"):
        return _is_friendly(outlook, rival, _ALLY if proposal.alliance else _FRIEND)
    if proposal.joint_war is not None and not _would_fight(outlook, proposal.joint_war):
        return False
    distrusted = rival.our_grievances > _GRUDGE or outlook.fears(proposal.sender)
    if proposal.kind == "deal" and distrusted and (proposal.take.open_borders or proposal.take.favor):
        return False
    (given_now, given_later), (taken_now, taken_later) = (
        _price(outlook, terms, ours) for terms, ours in ((proposal.give, False), (proposal.take, True))
    )
    margin = 0 if proposal.kind == "deal" else 50 if _wants_peace(outlook, rival) else -600
    # What lasts ends with a war or an empty treasury, so it never pays for what is handed over at once.
    return given_now + max(0, margin) >= taken_now and given_now + given_later + margin >= taken_now + taken_later


def _would_fight(outlook: Outlook, player: int) -> bool:
    coveted = outlook.objective is not None and outlook.objective.owner == player
    return player in outlook.enemies or coveted or (outlook.fears(player) and outlook.temper > 0)


def _price(outlook: Outlook, terms: c.Terms, ours: bool) -> tuple[int, int]:
    """What terms are worth to this bot: the part that changes hands at once, and the part that lasts."""
    holdings = outlook.realm.holdings()
    now, later = terms.gold, terms.gold_per_turn * (_GOLD_PER_TURN + 10 * ours) + _BORDERS * terms.open_borders
    now += terms.favor * (_FAVOR * (1 + 2 * ours) if outlook.ambition == "diplomatic" else _FAVOR * ours)
    for resource in terms.resources:
        if RULES.resources[resource].kind == "LUXURY":
            vital = holdings.luxuries.get(resource, 0) == (1 if ours else 0)
            later += _NEW_LUXURY + 20 * ours if vital else _SPARE_LUXURY * ours
        else:
            short = holdings.stockpiles.get(resource, 0) < 2 * RULES.numbers.resource_lot
            now += _LOT * (1 + short) if ours else _LOT * short // 2
    return now, later


def _is_friendly(outlook: Outlook, rival: Rival, least: int) -> bool:
    player = rival.standing.player
    covets = outlook.temper >= WARLIKE and any(
        city.owner == player and outlook.from_home(city.at) < 20 for city in outlook.foreign_cities
    )
    if covets or outlook.temper >= 1 or rival.our_grievances >= _GRUDGE / 2 or outlook.fears(player):
        return False
    eagerness = 10 * (outlook.ambition == "diplomatic")
    return eagerness + sum(amount for _, amount in outlook.realm.opinion(outlook.realm.player, player)) >= least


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
        elif phase % 4 == 3 and outlook.fears(player):
            ideas += _oppose(outlook, rival)
        elif phase in (0, 2) and (rival.declined_on is None or outlook.turn - rival.declined_on >= 3 * _ASKS_EVERY):
            ideas += _court(outlook, rival)
        elif phase == _ASKS_EVERY // 2 and "deal" in rival.proposals:
            ideas += _swap(outlook, player)
        elif phase == _ASKS_EVERY // 4 and rival.friends_until and rival.borders_closed and not outlook.fears(player):
            ideas.append(c.Propose(player, "deal", c.Terms(open_borders=True), c.Terms(open_borders=True)))
        elif phase == 1 and rival.their_grievances and outlook.overview.gold > 200:
            ideas.append(c.MakeGesture(player, "delegation"))
        yield from first_legal(outlook.realm, ideas)


def _court(outlook: Outlook, rival: Rival) -> list[c.Propose]:
    player = rival.standing.player
    if "alliance" in rival.proposals and _is_friendly(outlook, rival, _ALLY):
        return [c.Propose(player, "alliance", alliance=kind) for kind in reversed(RULES.alliances)]
    is_welcome = "friendship" in rival.proposals and _is_friendly(outlook, rival, _FRIEND)
    return [c.Propose(player, "friendship")] if is_welcome else []


def _oppose(outlook: Outlook, rival: Rival) -> list[c.Command]:
    """A denouncement cuts the tourism of one who is about to win by culture."""
    artist = outlook.dangers.get("culture")
    return [c.MakeGesture(artist.player, "denounce")] if artist and artist.player == rival.standing.player else []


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
    wars = [way for way in rival.gestures if way.endswith("_war")]
    ways = sorted(wars, key=RULES.numbers.grievances.__getitem__) or [
        way for way in rival.gestures if way == "denounce"
    ]
    return c.MakeGesture(goal.owner, ways[0]) if ways else None
