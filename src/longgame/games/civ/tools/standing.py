"""The tools that say where the game stands."""

from collections.abc import Iterable, Iterator

from longgame.core.text import counted, quote
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Blocker
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.congress import describe_session
from longgame.games.civ.tools.diplomacy import describe_proposal
from longgame.games.civ.tools.governors import describe_dedications
from longgame.games.civ.tools.great_people import recruitable
from longgame.games.civ.tools.learning import describe_plan
from longgame.games.civ.tools.news import tell
from longgame.games.civ.tools.words import (
    Peoples,
    bare,
    joined,
    lines,
    listed,
    name_of,
    number,
    section,
    signed,
)


class GetGameOverview(Query):
    """Turn, score, yields, research and counts."""

    def answer(self, realm: Realm) -> str:
        now = realm.overview()
        civ, income = RULES.civilizations[now.civ], now.income
        era, congress = realm.era(), realm.congress()
        return lines(
            joined(
                f"Turn {now.turn}/{now.turns}",
                f"{civ.name} ({civ.leader})",
                f"Score: {now.score}",
                name_of(now.difficulty),
                f"{bare(now.era).title()} era",
                f"{era.age.title()} age, era score {era.score}",
            ),
            joined(
                f"Gold: {now.gold} ({signed(income.gold)}/turn)",
                f"Maintenance: {-now.upkeep - now.unit_upkeep} (units: {now.unit_upkeep})",
                f"Science: {number(income.science)}",
                f"Culture: {number(income.culture)}",
                f"Faith: {now.faith} ({signed(income.faith)}/turn)",
                f"Favor: {congress.favor} ({signed(sum(amount for _, amount in congress.favor_sources))}/turn)",
            ),
            f"Research: {describe_plan(realm.studies('tech'))} | Civic: {describe_plan(realm.studies('civic'))}",
            joined(
                f"Cities: {now.cities}",
                f"Population: {now.population}",
                f"Units: {now.units}",
                f"Military: {now.military}",
                f"Explored: {now.explored_percent}%",
            ),
        )


class GetNotifications(Query):
    """What happened since your last turn, and what needs a decision."""

    def answer(self, realm: Realm, stewarded: bool = False) -> str:
        return lines(events(realm), action_required(realm, stewarded)) or "Nothing new, and nothing to decide."


def events(realm: Realm) -> str:
    return section("== Events ==", tell(realm, realm.news()))


def action_required(realm: Realm, stewarded: bool = False) -> str:
    chances = [*_chances(realm), *(() if stewarded else _chances_at_court(realm))]
    optional = [f"Optional: {chance}" for chance in chances if chance]
    return section("== Action Required ==", [*describe_blockers(realm, own_blockers(realm, stewarded)), *optional])


def own_blockers(realm: Realm, stewarded: bool) -> list[Blocker]:
    """A seat with a steward is not told of what it has no tool for."""
    return [blocker for blocker in realm.blockers() if not (stewarded and blocker.kind == "dedication")]


def describe_blockers(realm: Realm, blockers: Iterable[Blocker]) -> Iterator[str]:
    """Each with the tool that clears it and, where they are few, the choices, which spares a call."""
    idle_cities = []
    for blocker in blockers:
        city = None if blocker.city is None else realm.city(blocker.city)
        match blocker.kind:
            case "tech" | "civic":
                choices = ", ".join(f"{s.id} {s.turns or '?'}t" for s in realm.studies(blocker.kind).open)
                yield f"Choose a {blocker.kind} with set_research: {choices}"
            case "production" if city:
                idle_cities.append(f"{city.name} [id:{city.id}]")
            case "policy":
                politics = realm.politics()
                empty = ", ".join(f"{slot} ({kind})" for slot, (kind, card) in enumerate(politics.slots) if not card)
                yield f"Fill empty policy slots with set_policies: {empty}"
            case "captured_city" if city:
                yield f"Decide on {city.name} [id:{city.id}] with city_action: {', '.join(city.fates)}"
            case "dedication":
                yield describe_dedications(realm.era())
            case "congress":
                yield describe_session(realm, realm.congress())
            case "named":
                yield f"The game waits for this: {quote(blocker.words)}"
            case "proposal":
                for proposal in realm.proposals():
                    if (proposal.sender, proposal.kind) == (blocker.other, blocker.proposal):
                        yield describe_proposal(proposal, Peoples(realm))
    if idle_cities:
        yield listed("Choose production with set_city_production", idle_cities)


def _chances(realm: Realm) -> Iterator[object]:
    """What is worth doing, and does not hold up the turn."""
    units, label = realm.units(), realm.grid.label
    yield listed("idle units", (f"{bare(unit.kind)} {label(unit.at)} [id:{unit.id}]" for unit in units if unit.idle))
    armed = (city for city in realm.cities() if city.can_strike and realm.strike_targets(city.id))
    yield listed("cities that can strike", (f"{city.name} [id:{city.id}]" for city in armed))
    if realm.politics().may_reform:
        yield "policies and government can be changed this turn"


def _chances_at_court(realm: Realm) -> Iterator[object]:
    """Those that a steward sees to."""
    politics = realm.politics()
    yield listed("promotions for", (f"[id:{unit.id}]" for unit in realm.units() if unit.promotion_choices), " ")
    if not politics.pantheon and politics.free_beliefs and realm.overview().faith >= politics.pantheon_price:
        yield "you have the faith for choose_pantheon"
    yield listed("recruit_great_person", recruitable(realm))
    if realm.faiths().may_found:
        yield "your prophet waits for found_religion"
    embassies, staff = realm.embassies(), realm.governors()
    if embassies.envoys > 0 and any(not minor.conquered for minor in embassies.city_states):
        yield f"{counted(embassies.envoys, 'envoy')} for send_envoy"
    if staff.titles > 0:
        yield f"{counted(staff.titles, 'governor title')} to spend"
    if len({post.city for post in staff.posts} - {None}) < realm.overview().cities:
        yield listed("assign_governor", (post.governor for post in staff.posts if post.city is None))
