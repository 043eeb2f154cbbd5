"""Friendship, alliances, peace and deals: what one empire proposes and another answers in its own turn."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import ProposalKind, Terms
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.views import Deal, Proposal
from longgame.games.civ.engine import diplomacy, wars
from longgame.games.civ.engine.economy import deposits, income, luxuries
from longgame.games.civ.engine.state import Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def tradable(world: World, empire: Empire, viewer: Empire) -> Terms:
    """Only its own luxuries, and only the strategic resources that the viewer understands."""
    own = deposits(world, empire, "LUXURY")
    lots = (name for name, amount in empire.stockpiles.items() if amount >= RULES.numbers.resource_lot)
    understood = (name for name in lots if world.books[viewer.id].knows(RULES.resources[name].needs))
    return Terms(
        gold=int(empire.gold),
        gold_per_turn=max(0, int(income(world, empire).yields.gold)),
        resources=tuple(sorted([*(name for name in luxuries(world, empire) if own[name]), *understood])),
        open_borders=world.books[empire.id].bonuses("closed_borders") > 0,
        favor=empire.favor,
    )


def why_not_propose(world: World, empire: Empire, other: int, kind: ProposalKind) -> str | None:
    relation, turn = diplomacy.relation_with(world, empire, other), world.state.turn
    if not world.empires[other].playing:
        return "They have left the game."
    if kind == "peace":
        if relation.war_since is None:
            return "You are not at war with them."
        earliest = relation.war_since + RULES.numbers.treaty_turns
        return f"Peace cannot be made before turn {earliest}." if turn < earliest else None
    if relation.war_since is not None:
        return "You are at war with them, and can propose only peace."
    if kind == "friendship" and relation.friends_until >= turn:
        return f"You are friends already, until turn {relation.friends_until}."
    if kind == "friendship" and diplomacy.is_feuding(world, empire.id, other):
        return "There is no friendship while a denouncement stands."
    if kind != "alliance":
        return None
    if relation.friends_until < turn or not all(world.books[p].bonuses("alliances") for p in (empire.id, other)):
        return "An alliance takes a declared friendship, and on both sides the civic that opens alliances."
    return f"You are allies already, until turn {relation.friends_until}." if relation.alliance else None


def _require_pacts_possible(world: World, proposal: Proposal, viewer: Empire) -> None:
    parties = sorted((world.empires[proposal.sender], world.empires[proposal.receiver]), key=lambda p: p is not viewer)
    if (proposal.kind == "alliance") != (proposal.alliance in RULES.alliances):
        raise Illegal(f"An alliance, and nothing else, is of one of these kinds: {', '.join(RULES.alliances)}.")
    for party, who in zip(parties, ("You", "They"), strict=True):
        if proposal.alliance and any(each.alliance == proposal.alliance for each in party.relations.values()):
            raise Illegal(f"{who} have an alliance of that kind already. Choose another kind.")
        target = proposal.joint_war
        if target is None:
            continue
        if proposal.kind != "deal" or target not in party.relations or target in (proposal.sender, proposal.receiver):
            raise Illegal("A joint war is part of a deal, against a third civilization that both of you have met.")
        if not world.at_war(party.id, target) and wars.why_no_war(world, party, target):
            raise Illegal(f"{who} cannot go to war with it now.")
    if proposal.joint_war is not None and all(world.at_war(party.id, proposal.joint_war) for party in parties):
        raise Illegal("You are both at war with it already.")


def _require_means(world: World, proposal: Proposal, viewer: Empire) -> None:
    for player, terms in ((proposal.sender, proposal.give), (proposal.receiver, proposal.take)):
        if terms == Terms():
            continue
        means, who = tradable(world, world.empires[player], viewer), "You" if player == viewer.id else "They"
        if not (0 <= terms.gold <= means.gold and 0 <= terms.gold_per_turn <= means.gold_per_turn):
            raise Illegal(f"{who} can give from 0 to {means.gold} gold, and up to {means.gold_per_turn} a turn.")
        if len(set(terms.resources)) < len(terms.resources) or not set(terms.resources) <= set(means.resources):
            if not means.resources:
                lot = RULES.numbers.resource_lot
                raise Illegal(f"{who} have no luxury to give, and no lot of {lot} of a strategic resource.")
            raise Illegal(f"{who} can give one each of: {', '.join(means.resources)}.")
        if not 0 <= terms.favor <= means.favor:
            raise Illegal(f"{who} can give from 0 to {means.favor} favor.")
        if terms.open_borders and not means.open_borders:
            raise Illegal(f"{who} have no closed borders to open.")


def propose(world: World, empire: Empire, proposal: Proposal) -> Deed:
    if proposal.receiver in empire.ties and proposal == Proposal(
        empire.id, proposal.receiver, "peace", Terms(), Terms()
    ):
        return wars.spare_city_state(world, empire, proposal.receiver)
    if reason := why_not_propose(world, empire, proposal.receiver, proposal.kind):
        raise Illegal(reason)
    has_terms = (proposal.give, proposal.take) != (Terms(), Terms()) or proposal.joint_war is not None
    if proposal.kind != "peace" and has_terms != (proposal.kind == "deal"):
        raise Illegal("A deal needs something on at least one side, and a friendship or an alliance has no terms.")
    _require_pacts_possible(world, proposal, empire)
    _require_means(world, proposal, empire)
    for name in proposal.give.resources:
        if not world.books[proposal.receiver].knows(RULES.resources[name].needs):
            raise Illegal(f"They do not yet know what to do with {name}.")

    def deed() -> None:
        earlier = _find(world, empire.id, proposal.receiver, proposal.kind)
        if earlier:
            world.state.proposals.remove(earlier)
        else:
            world.tell(proposal.receiver, Notice("proposal_received", proposal.kind, other=empire.id))
        world.state.proposals.append(proposal)
        world.tell(empire.id, Notice("proposed", proposal.kind, other=proposal.receiver))

    return deed


def waiting_for(world: World, empire: Empire) -> list[Proposal]:
    return [proposal for proposal in world.state.proposals if proposal.receiver == empire.id]


def _find(world: World, sender: int, receiver: int, kind: ProposalKind) -> Proposal | None:
    return next((p for p in world.state.proposals if (p.sender, p.receiver, p.kind) == (sender, receiver, kind)), None)


def answer(world: World, empire: Empire, sender: int, kind: ProposalKind, accept: bool) -> Deed:
    proposal = _find(world, sender, empire.id, kind)
    if proposal is None:
        listed = ", ".join(f"{p.kind} from player {p.sender}" for p in waiting_for(world, empire)) or "none"
        raise Illegal(f"Player {sender} has proposed no {kind}. Waiting for your answer: {listed}.")
    if accept:
        if reason := why_not_propose(world, empire, sender, kind):
            raise Illegal(f"{reason} You can only decline.")
        _require_pacts_possible(world, proposal, empire)
        _require_means(world, proposal, empire)

    def deed() -> None:
        world.state.proposals.remove(proposal)
        detail = proposal.alliance or ""
        world.tell(empire.id, Notice("you_accepted" if accept else "you_declined", kind, other=sender, detail=detail))
        world.tell(sender, Notice("they_accepted" if accept else "they_declined", kind, other=empire.id, detail=detail))
        if accept:
            _seal(world, proposal)
        else:
            world.empires[sender].relations[empire.id].declined_on = world.state.turn

    return deed


def _seal(world: World, proposal: Proposal) -> None:
    until = world.state.turn + RULES.numbers.pact_turns
    if proposal.kind == "peace":
        wars.make_peace(world, proposal.sender, proposal.receiver)
    sides = (proposal.sender, proposal.receiver, proposal.give), (proposal.receiver, proposal.sender, proposal.take)
    for one, other, terms in sides:
        giver, taker = world.empires[one], world.empires[other]
        if proposal.kind == "friendship":
            giver.relations[other].friends_until = until
            giver.tally("FRIENDSHIPS")
        if proposal.alliance:
            giver.relations[other].friends_until, giver.relations[other].alliance = until, proposal.alliance
            giver.tally("ALLIANCES")
            world.books[one].sources_changed()
        if terms.open_borders or proposal.alliance:
            giver.relations[other].borders_open_until = until
        giver.gold -= terms.gold
        taker.gold += terms.gold
        giver.favor -= terms.favor
        taker.favor += terms.favor
        lent = tuple(name for name in terms.resources if RULES.resources[name].kind == "LUXURY")
        for name in terms.resources:
            if name not in lent:
                giver.stockpiles[name] -= RULES.numbers.resource_lot
                taker.stockpiles[name] = taker.stockpiles.get(name, 0) + RULES.numbers.resource_lot
        if lent or terms.gold_per_turn:
            world.state.deals.append(Deal(one, other, Terms(0, terms.gold_per_turn, lent), until))
            world.books[one].outputs_changed()
            world.books[other].outputs_changed()
    for party in (proposal.sender, proposal.receiver):
        if proposal.joint_war is not None and not world.at_war(party, proposal.joint_war):
            wars.start(world, world.empires[party], proposal.joint_war, "joint_war")
