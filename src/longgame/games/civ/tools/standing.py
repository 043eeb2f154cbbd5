"""The tools that say where the game stands."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil

from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Blocker, Standing
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.diplomacy import describe_proposal
from longgame.games.civ.tools.learning import describe_plan
from longgame.games.civ.tools.news import tell
from longgame.games.civ.tools.words import (
    Peoples,
    bare,
    count,
    joined,
    lines,
    listed,
    name_of,
    number,
    section,
    signed,
    turns,
)

SPACE_PROJECTS = tuple(project.id for project in RULES.projects.values() if project.once)


class GetGameOverview(Query):
    """Turn, score, yields, research and counts."""

    def answer(self, realm: Realm) -> str:
        now = realm.overview()
        civ, income = RULES.civilizations[now.civ], now.income
        return lines(
            joined(
                f"Turn {now.turn}/{now.turns}",
                f"{civ.name} ({civ.leader})",
                f"Score: {now.score}",
                name_of(now.difficulty),
                f"{bare(now.era).title()} era",
            ),
            joined(
                f"Gold: {now.gold} ({signed(income.gold)}/turn)",
                f"Maintenance: {-now.upkeep - now.unit_upkeep} (units: {now.unit_upkeep})",
                f"Science: {number(income.science)}",
                f"Culture: {number(income.culture)}",
                f"Faith: {now.faith} ({signed(income.faith)}/turn)",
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

    def answer(self, realm: Realm) -> str:
        return lines(events(realm), action_required(realm)) or "Nothing new, and nothing to decide."


def events(realm: Realm) -> str:
    return section("== Events ==", tell(realm, realm.news()))


def action_required(realm: Realm) -> str:
    optional = [f"Optional: {chance}" for chance in _chances(realm) if chance]
    return section("== Action Required ==", [*describe_blockers(realm, realm.blockers()), *optional])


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
            case "proposal":
                for proposal in realm.proposals():
                    if (proposal.sender, proposal.kind) == (blocker.other, blocker.proposal):
                        yield describe_proposal(proposal, Peoples(realm))
    if idle_cities:
        yield listed("Choose production with set_city_production", idle_cities)


def _chances(realm: Realm) -> Iterator[object]:
    """What is worth doing, and does not hold up the turn."""
    units, politics = realm.units(), realm.politics()
    label = realm.grid.label
    yield listed("idle units", (f"{bare(unit.kind)} {label(unit.at)} [id:{unit.id}]" for unit in units if unit.idle))
    yield listed("promotions for", (f"[id:{unit.id}]" for unit in units if unit.promotion_choices), " ")
    armed = (city for city in realm.cities() if city.can_strike and realm.strike_targets(city.id))
    yield listed("cities that can strike", (f"{city.name} [id:{city.id}]" for city in armed))
    if not politics.pantheon and politics.free_beliefs and realm.overview().faith >= politics.pantheon_price:
        yield "you have the faith for choose_pantheon"
    if politics.may_reform:
        yield "policies and government can be changed this turn"


class GetVictoryProgress(Query):
    """How you and each civilization met stand in every race for victory."""

    def answer(self, realm: Realm) -> str:
        now, ours, rivals = realm.overview(), realm.standing(), realm.rivals()
        field = [ours, *(rival.standing for rival in rivals if rival.standing.playing)]
        players = realm.civilizations()
        unmet = players - 1 - len(rivals)

        def race(title: str, merit: Callable[[Standing], tuple[float, ...]], facts: Callable[[Standing], str]) -> str:
            ranked = sorted(field, key=merit, reverse=True)
            rows = (f"{'YOU' if civ is ours else name_of(civ.civ)} {facts(civ)}" for civ in ranked)
            place = 1 + sum(merit(civ) > merit(ours) for civ in field)
            return f"{title}. You are {place} of {len(field)}.\n  {'; '.join(rows)}"

        def off(victory: str) -> str:
            return "" if victory in now.victories else " (no victory in this game)"

        projects, voyage = len(SPACE_PROJECTS), RULES.numbers.light_years
        return lines(
            f"Victory progress, turn {now.turn}/{now.turns}." + (f" Not met, so not shown: {unmet}." if unmet else ""),
            race(
                f"SCIENCE{off('science')}: {projects} space projects, then {voyage} light years",
                lambda civ: (civ.light_years, projects_done(civ), civ.techs, civ.science),
                _science,
            ),
            race(
                f"DOMINATION{off('domination')}: hold all {players} original capitals",
                lambda civ: (civ.capitals, civ.military),
                _domination,
            ),
            race(f"SCORE: the highest after turn {now.turns}", lambda civ: (civ.score,), _size),
            listed("Out of the game", (name_of(r.standing.civ) for r in rivals if not r.standing.playing)),
        )


def _science(civ: Standing) -> str:
    return joined(
        civ.space_projects and space_race(civ),
        f"{count(civ.techs, 'tech')} ({signed(civ.science)} science)",
        by=", ",
    )


def projects_done(civ: Standing) -> int:
    """Laser stations, which can be built again and again, are not among them."""
    return sum(project in SPACE_PROJECTS for project in civ.space_projects)


def space_race(civ: Standing) -> str:
    progress = f"{projects_done(civ)}/{len(SPACE_PROJECTS)} space projects"
    if not civ.light_years_per_turn:
        return progress
    voyage = RULES.numbers.light_years
    left = ceil((voyage - civ.light_years) / civ.light_years_per_turn)
    return f"{progress}, {civ.light_years}/{voyage} light years, WINS in about {turns(left)}"


def _domination(civ: Standing) -> str:
    capitals = civ.capitals != 1 or not civ.has_own_capital
    lost = civ.cities and not civ.has_own_capital and "own capital lost"
    return joined(f"military {civ.military}", capitals and count(civ.capitals, "capital"), lost, by=", ")


def _size(civ: Standing) -> str:
    return (
        f"{civ.score} ({count(civ.cities, 'city', 'cities')}, {civ.population} pop, {count(civ.civics, 'civic')}, "
        f"{signed(round(civ.culture))} culture, {signed(round(civ.gold_per_turn))} gold)"
    )
