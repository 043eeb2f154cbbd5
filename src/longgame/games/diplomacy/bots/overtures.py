"""What a bot says unprompted, in the first round of talks."""

from collections.abc import Iterator

from longgame.games.diplomacy.bots.bonds import order_pledge, stay_out_pledges
from longgame.games.diplomacy.bots.borders import buffers, holder, joint_attacks, threatened
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.stabs import stab_is_due
from longgame.games.diplomacy.bots.wording import message, places, promised, say
from longgame.games.diplomacy.engine.geography import CENTERS_TO_WIN, POWERS
from longgame.games.diplomacy.engine.orders import SupportMove, UnitOrder
from longgame.games.diplomacy.engine.phases import Season
from longgame.games.diplomacy.tools import ALL, Message

_ATTACKS_WEIGHED = 2
_ZONES_WEIGHED = 2

# Chances. Between friends peace mostly goes without saying, so they seldom repeat a pact.
_RENEWS_PACT = 0.3
_GIVES_MOTIVE = 0.5


def overtures(council: Council, *, honest: bool) -> Iterator[Message]:
    """At most one announcement and one proposal. Only an honest bot gives notice before it turns on a friend."""
    if announcement := _reproach(council) or (honest and _notice(council)) or _alarm(council):
        yield announcement
    partners = [power for power in council.relations.rivals if _may_approach(council, power)]
    council.random.shuffle(partners)
    waiting = [letter.sender for letter in council.view.unanswered]
    partners.sort(key=lambda power: power not in waiting)
    for propose in (_joint_attack, _courtship) if honest else (_lure, _joint_attack, _courtship):
        for partner in partners:
            if proposal := propose(council, partner):
                yield proposal
                return


def pact(council: Council, partner: str) -> Message | None:
    """Propose that each spare the other's centres or, failing that, a demilitarised zone."""
    board, role = council.board, council.role
    if threatened(board, partner, role) and (reassurance := _reassure(council, partner)):
        return reassurance
    zones = buffers(board, role, partner)
    for zone in council.random.sample(zones, min(_ZONES_WEIGHED, len(zones))):
        if proposal := _offer_to_stay_out(council, partner, "zone", [zone]):
            return proposal
    return None


# Announcements


def _reproach(council: Council) -> Message | None:
    for culprit, verdict in council.relations.grievances.items():
        to, phrase = council.random.choice([(culprit, "reproach"), (ALL, "denounce")])
        promise = promised(verdict.pledge)
        return message(to, say(phrase, council.random, power=culprit.title(), promise=promise, deed=verdict.deed))
    return None


def _notice(council: Council) -> Message | None:
    relations = council.relations
    for power in filter(relations.is_former_friend, relations.rivals):
        if relations.attacked(power, council.role):
            return message(power, say("notice_to_attacker", council.random))
        if power == relations.leader:
            return message(power, say("notice_to_leader", council.random, size=relations.sizes[power]))
        if power == relations.prey and not relations.attacked(council.role, power):
            return message(power, say("notice", council.random))
    return None


def _alarm(council: Council) -> Message | None:
    """The runner-up speaks for all, each time that the leader has grown."""
    relations, before = council.relations, council.view.previous
    leader, sizes = relations.leader, relations.sizes
    if not leader or not before or sizes[leader] <= len(before.centers_of(leader)) or len(relations.rivals) < 2:
        return None
    if council.role != max((power for power in POWERS if power != leader), key=sizes.__getitem__):
        return None
    size = sizes[leader]
    return message(ALL, say("alarm", council.random, power=leader.title(), size=size, short=CENTERS_TO_WIN - size))


# Proposals


def _may_approach(council: Council, power: str) -> bool:
    """Two powers take turns to open, so that their proposals do not cross. Fresh wounds are left alone."""
    relations, role, phase = council.relations, council.role, council.board.phase
    turn = POWERS.index(role) + POWERS.index(power) + phase.year + (phase.season is Season.FALL)
    sore = relations.attacked(role, power) or relations.attacked(power, role) or relations.betrayal(role, power)
    return (turn % 2 == 0) == (role < power) and relations.will_deal_with(power) and not sore


def _joint_attack(council: Council, partner: str) -> Message | None:
    """Ask for support against a foe, if there is a round left for the answer, or offer some to a friend."""
    board, role, relations, random = council.board, council.role, council.relations, council.random
    deals: list[tuple[str, UnitOrder, UnitOrder, SupportMove]] = []
    if council.view.settings.rounds > 1 and not relations.is_foe(partner):
        deals += [("ask_support", move, aid, aid) for move, aid in joint_attacks(board, role, partner)]
    if relations.is_friend(partner):
        deals += [("offer_support", aid, move, aid) for move, aid in joint_attacks(board, partner, role)]
    deals = [deal for deal in deals if relations.is_foe(holder(board, deal[-1].destination))]
    for phrase, mine, theirs, aid in random.sample(deals, min(_ATTACKS_WEIGHED, len(deals))):
        pledges = [order_pledge(role, partner, mine)]
        if council.commit(pledges, hopes=[order_pledge(partner, role, theirs)]):
            foe = str(holder(board, aid.destination)).title()
            text = say(phrase, random, foe=foe, places=places([aid.destination]), order=theirs)
            return message(partner, text, pledges)
    return None


def _courtship(council: Council, partner: str) -> Message | None:
    if council.relations.is_friend(partner) and council.random.random() >= _RENEWS_PACT:
        return None
    return pact(council, partner)


def _lure(council: Council, partner: str) -> Message | None:
    """When a stab is due, the liar coaxes a power into leaving a centre unguarded."""
    return _reassure(council, partner) if stab_is_due(council) else None


def _reassure(council: Council, partner: str) -> Message | None:
    centers = threatened(council.board, council.role, partner)
    return _offer_to_stay_out(council, partner, "spare", centers) if centers else None


def _offer_to_stay_out(council: Council, partner: str, kind: str, provinces: list[str]) -> Message | None:
    relations, random = council.relations, council.random
    pledges = stay_out_pledges(council.role, partner, provinces)
    if not council.commit(pledges, hopes=stay_out_pledges(partner, council.role, provinces) if kind == "zone" else ()):
        return None
    text = say(f"renew_{kind}" if relations.is_friend(partner) else f"propose_{kind}", random, places=places(provinces))
    if relations.prey and not relations.is_friend(partner) and random.random() < _GIVES_MOTIVE:
        text += " " + say("motive", random, foe=relations.prey.title())
    return message(partner, text, pledges)
