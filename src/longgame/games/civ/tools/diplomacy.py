"""The tools for dealing with other civilizations, short of trade."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.text import counted, quote
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Dialogue, Proposal, Rival
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.effects import describe_agenda
from longgame.games.civ.tools.reading import read_rival
from longgame.games.civ.tools.words import Peoples, joined, lines, listed, name_of, terms

Overture = Literal[
    "DIPLOMATIC_DELEGATION",
    "RESIDENT_EMBASSY",
    "DECLARE_FRIENDSHIP",
    "OPEN_BORDERS",
    "DENOUNCE",
    "DECLARE_SURPRISE_WAR",
    "DECLARE_FORMAL_WAR",
    "DECLARE_HOLY_WAR",
    "DECLARE_LIBERATION_WAR",
    "DECLARE_RECONQUEST_WAR",
    "DECLARE_PROTECTORATE_WAR",
    "DECLARE_COLONIAL_WAR",
    "DECLARE_TERRITORIAL_WAR",
]

OVERTURES: dict[commands.Gesture, Overture] = {
    "delegation": "DIPLOMATIC_DELEGATION",
    "embassy": "RESIDENT_EMBASSY",
    "denounce": "DENOUNCE",
    "surprise_war": "DECLARE_SURPRISE_WAR",
    "formal_war": "DECLARE_FORMAL_WAR",
    "holy_war": "DECLARE_HOLY_WAR",
    "liberation_war": "DECLARE_LIBERATION_WAR",
    "reconquest_war": "DECLARE_RECONQUEST_WAR",
    "protectorate_war": "DECLARE_PROTECTORATE_WAR",
    "colonial_war": "DECLARE_COLONIAL_WAR",
    "territorial_war": "DECLARE_TERRITORIAL_WAR",
}
_GESTURES = {overture: gesture for gesture, overture in OVERTURES.items()}
_PROPOSING = {
    "friendship": "DECLARE_FRIENDSHIP",
    "alliance": "form_alliance",
    "peace": "propose_peace",
    "deal": "propose_trade",
}
_LONGEST_MESSAGE = 1000

AllianceType = Literal["MILITARY", "RESEARCH", "CULTURAL", "ECONOMIC", "RELIGIOUS"]


class GetDiplomacy(Query):
    """Each civilization met: its number, relations, strength, known cities, and what you may do."""

    def answer(self, realm: Realm) -> str:
        rivals, peoples = realm.rivals(), Peoples(realm)
        cities: dict[int, list[str]] = {}
        for city in realm.foreign_cities():
            mark, works = "*" * city.original_capital, f" {counted(city.great_works, 'work')}" * bool(city.great_works)
            cities.setdefault(city.owner, []).append(f"{city.name}{mark} {realm.grid.label(city.at)}{works}")
        heading = f"Met {len(rivals)} of {counted(realm.civilizations() - 1, 'rival')}."
        return lines(
            f"{heading} Your military: {realm.standing().military}.{' * marks an original capital.' * bool(cities)}",
            *(_rival(realm, rival, peoples, cities.get(rival.standing.player, [])) for rival in rivals),
        )


def _rival(realm: Realm, rival: Rival, peoples: Peoples, cities: list[str]) -> str:
    them = rival.standing
    title = f"{name_of(them.civ)} ({RULES.civilizations[them.civ].leader}) [player {them.player}]"
    known = listed("Cities as last seen", cities)
    if not them.playing:
        return joined(title, "OUT OF THE GAME", known)
    may = [*(OVERTURES[gesture] for gesture in rival.gestures), *(_PROPOSING[kind] for kind in rival.proposals)]
    head = joined(
        title,
        ", ".join(_relations(rival)),
        f"score {them.score}, military {them.military}, {counted(them.cities, 'city', 'cities')}",
        listed("at war with", map(peoples.name, rival.wars)),
    )
    if rival.at_war_since is not None and not may:
        may = [f"propose_peace from turn {rival.at_war_since + RULES.numbers.treaty_turns}"]
    return f"{head}\n  {_attitude(realm, rival)}\n  {joined(listed('You may', may), known)}"


def _attitude(realm: Realm, rival: Rival) -> str:
    reasons = realm.opinion(rival.standing.player, realm.player)
    agenda = RULES.agendas[RULES.civilizations[rival.standing.civ].agenda]
    parts = ", ".join(f"{why} {amount:+}" for why, amount in reasons)
    return (
        f"Opinion of you {sum(amount for _, amount in reasons):+} ({parts}). {agenda.name}: {describe_agenda(agenda)}."
    )


def _relations(rival: Rival) -> Iterator[str]:
    yield "at peace" if rival.at_war_since is None else f"AT WAR since turn {rival.at_war_since}"
    pacts = (
        ("truce", rival.truce_until),
        (f"ALLIES ({name_of(rival.alliance)})" if rival.alliance else "FRIENDS", rival.friends_until),
        ("denounced by you", rival.we_denounce_until),
        ("DENOUNCES you", rival.they_denounce_until),
        ("its borders open to you", rival.their_borders_open_until),
        ("your borders open to it", rival.our_borders_open_until),
    )
    yield from (f"{pact} to turn {until}" for pact, until in pacts if until is not None)
    facts = (
        rival.borders_closed and "its borders closed",
        rival.our_grievances and f"your grievances {rival.our_grievances}",
        rival.their_grievances and f"its grievances {rival.their_grievances}",
        rival.our_mission and f"your {rival.our_mission} there",
        rival.their_mission and f"its {rival.their_mission} here",
        listed("yet to answer your", rival.awaiting),
        rival.declined_on is not None and f"declined you on turn {rival.declined_on}",
    )
    yield from (str(fact) for fact in facts if fact)


def describe_proposal(proposal: Proposal, peoples: Peoples) -> str:
    sender = peoples.label(proposal.sender)
    if isinstance(proposal, Dialogue) and proposal.said:
        return f"{sender} says: {quote(proposal.said)}. Answer with respond_to_diplomacy."
    has_terms = proposal.give != commands.Terms() or proposal.take != commands.Terms()
    exchange = f": it gives {terms(proposal.give)}, and you give {terms(proposal.take)}" if has_terms else ""
    if proposal.kind == "deal":
        war = (
            ""
            if proposal.joint_war is None
            else f", in which you both GO TO WAR on {peoples.label(proposal.joint_war)}"
        )
        return f"{sender} offers a deal{war}{exchange}. Answer with respond_to_trade."
    pact = f"an alliance ({name_of(proposal.alliance)})" if proposal.alliance else proposal.kind
    return f"{sender} proposes {pact}{exchange}. Answer with respond_to_diplomacy."


class GetPendingDiplomacy(Query):
    """Proposals that wait for your answer, and recent messages."""

    def answer(self, realm: Realm) -> str:
        peoples = Peoples(realm)
        return lines(*(describe_proposal(proposal, peoples) for proposal in realm.proposals())) or "No proposal waits."


class RespondToDiplomacy(Action):
    """Accept or decline a proposal of friendship, alliance or peace."""

    other_player_id: int
    response: Literal["POSITIVE", "NEGATIVE"]

    def command(self, realm: Realm) -> commands.Command:
        proposals = realm.proposals()
        for proposal in proposals:
            if proposal.sender == self.other_player_id and proposal.kind != "deal":
                return commands.Answer(proposal.sender, proposal.kind, self.response == "POSITIVE")
        read_rival(realm, self.other_player_id)
        waiting = (describe_proposal(proposal, Peoples(realm)) for proposal in proposals)
        raise Illegal(joined("It has proposed no friendship, alliance or peace.", *waiting, by=" "))


class SendDiplomaticAction(Action):
    """Act towards a civilization, or declare war on a city-state. Friendship and mutual open borders are proposals,
    answered in its turn."""

    other_player_id: int
    action: Overture

    def command(self, realm: Realm) -> commands.Command:
        if self.action == "DECLARE_FRIENDSHIP":
            return commands.Propose(self.other_player_id, "friendship")
        if self.action == "OPEN_BORDERS":
            borders = commands.Terms(open_borders=True)
            return commands.Propose(self.other_player_id, "deal", borders, borders)
        return commands.MakeGesture(self.other_player_id, _GESTURES[self.action])


class FormAlliance(Action):
    """Propose an alliance to a friend. Allies open their borders, and join in when either is attacked."""

    other_player_id: int
    alliance_type: AllianceType = "MILITARY"

    def command(self, realm: Realm) -> commands.Command:
        return commands.Propose(self.other_player_id, "alliance", alliance=f"ALLIANCE_{self.alliance_type}")


class ProposePeace(Action):
    """Offer peace, which is answered in the rival's turn."""

    other_player_id: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.Propose(self.other_player_id, "peace")


class SendMessage(Action):
    """Write privately to a civilization met. Words bind no one."""

    other_player_id: int
    text: Annotated[str, Meta(min_length=1, max_length=_LONGEST_MESSAGE)]

    def command(self, realm: Realm) -> commands.Command:
        return commands.SendMessage(self.other_player_id, self.text)
