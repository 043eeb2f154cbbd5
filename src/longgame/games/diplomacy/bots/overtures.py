"""What a bot says unprompted, in the first round of talks."""

from collections.abc import Iterator

from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.deals import buffers, joint_attacks, order_pledge, threatened
from longgame.games.diplomacy.bots.wording import listed, message, place, promised, say
from longgame.games.diplomacy.engine.geography import CENTERS_TO_WIN, POWERS
from longgame.games.diplomacy.engine.phases import Season
from longgame.games.diplomacy.press import Pledge
from longgame.games.diplomacy.tools import ALL, Message

_RENEWAL = 0.35
"""The chance that it repeats a pact with a friend, with whom peace mostly goes without saying."""
_COURTSHIP = 0.7
_ATTACKS_WEIGHED = 2


def overtures(council: Council, *, candid: bool) -> Iterator[Message]:
    """At most one announcement and one proposal. A `candid` bot gives notice before it turns on a friend."""
    if announcement := _reproach(council) or (candid and _notice(council)) or _alarm(council):
        yield announcement
    partners = [power for power in council.relations.rivals if _may_approach(council, power)]
    council.random.shuffle(partners)
    waiting = [letter.sender for letter in council.view.unanswered]
    partners.sort(key=lambda power: power not in waiting)
    for propose in (_joint_attack, _courtship if candid else _lure):
        for partner in partners:
            if proposal := propose(council, partner):
                yield proposal
                return


def _may_approach(council: Council, power: str) -> bool:
    """Two powers take turns to open, so that their proposals do not cross."""
    phase = council.board.phase
    turn = POWERS.index(council.role) + POWERS.index(power) + phase.year + (phase.season is Season.FALL)
    return council.relations.will_deal_with(power) and (turn % 2 == 0) == (council.role < power)


def _reproach(council: Council) -> Message | None:
    if not council.relations.betrayals:
        return None
    verdict = council.relations.betrayals[0]
    culprit = verdict.pledge.sender
    if culprit not in council.relations.rivals:
        return None
    to, phrase = council.random.choice([(culprit, "reproach"), (ALL, "denounce")])
    blanks = {"power": culprit.title(), "promise": promised(verdict.pledge), "deed": verdict.deed}
    return message(to, say(phrase, council.random, **blanks))


def _notice(council: Council) -> Message | None:
    relations = council.relations
    for power in relations.neighbors:
        if relations.was_friend(power) and relations.is_foe(power):
            phrase = "notice_to_leader" if power == relations.leader else "notice"
            if relations.attacked(power, council.role):
                phrase = "notice_to_attacker"
            return message(power, say(phrase, council.random, size=relations.sizes[power]))
    return None


def _alarm(council: Council) -> Message | None:
    """The runner-up speaks for all, in a spring after the leader has grown."""
    relations, before = council.relations, council.view.previous
    leader = relations.leader
    if not leader or not before or relations.sizes[leader] <= len(before.centers_of(leader)):
        return None
    if relations.sizes.most_common(2)[-1][0] != council.role or len(relations.rivals) < 2:
        return None
    size = relations.sizes[leader]
    return message(ALL, say("alarm", council.random, power=leader.title(), size=size, short=CENTERS_TO_WIN - size))


def _joint_attack(council: Council, partner: str) -> Message | None:
    """Ask for support if there is a round left for the answer, or else offer some to a friend."""
    role, random = council.role, council.random
    asks = list(joint_attacks(council, role, partner)) if council.view.settings.rounds > 1 else []
    offers = list(joint_attacks(council, partner, role)) if council.relations.is_friend(partner) else []
    for attack in random.sample(asks + offers, min(_ATTACKS_WEIGHED, len(asks + offers))):
        mine, theirs = (attack.move, attack.support) if attack in asks else (attack.support, attack.move)
        pledges = [order_pledge(role, partner, mine)]
        if council.commit(partner, pledges, hopes=[order_pledge(partner, role, theirs)]):
            phrase = "ask_support" if attack in asks else "offer_support"
            text = say(phrase, random, foe=attack.foe.title(), target=place(attack.target), order=theirs)
            return message(partner, text, pledges)
    return None


def _courtship(council: Council, partner: str) -> Message | None:
    eagerness = _RENEWAL if council.relations.is_friend(partner) else _COURTSHIP
    return pact(council, partner) if council.random.random() < eagerness else None


def _lure(council: Council, partner: str) -> Message | None:
    """The liar never tires of reassuring a power whose centres it could take."""
    return pact(council, partner) if threatened(council.board, council.role, partner) else _courtship(council, partner)


def pact(council: Council, partner: str, wishes: str = "") -> Message | None:
    """Propose that each spare the other's centres or, failing that, a demilitarised zone."""
    board, role, random = council.board, council.role, council.random
    zones = buffers(board, role, partner)
    random.shuffle(zones)
    centers = threatened(board, role, partner)[:2]
    options = [("spare", centers)] if centers else []
    options += [("zone", [zone]) for zone in zones[:2]]
    for kind, provinces in options:
        pledges = [Pledge(role, partner, "stay_out", province) for province in provinces]
        hopes = [Pledge(partner, role, "stay_out", province) for province in provinces if kind == "zone"]
        if council.commit(partner, pledges, hopes):
            phrase = f"renew_{kind}" if council.relations.is_friend(partner) else f"propose_{kind}"
            text = say(phrase, random, places=listed(map(place, provinces)))
            if council.relations.prey and council.relations.prey != partner and random.random() < 0.5:
                text += " " + say("motive", random, foe=council.relations.prey.title())
            return message(partner, text, pledges)
    return None
