"""The tool that shows every race."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from longgame.core.text import counted
from longgame.games.civ.api import races
from longgame.games.civ.api.affairs import Prospects
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Standing, Victory
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.words import joined, lines, listed, name_of, number, signed, turns


class _Runner(NamedTuple):
    standing: Standing
    prospects: Prospects


class GetVictoryProgress(Query):
    """How you and each civilization met stand in all six races for victory."""

    def answer(self, realm: Realm) -> str:
        now, rivals = realm.overview(), realm.rivals()
        standings = {realm.player: realm.standing()} | {rival.standing.player: rival.standing for rival in rivals}
        field = [_Runner(standings[civ.player], civ) for civ in realm.prospects()]
        ours, players, numbers = field[0], realm.civilizations(), RULES.numbers

        def race(
            victory: Victory, goal: str, merit: Callable[[_Runner], float], facts: Callable[[_Runner], str]
        ) -> str:
            def place(civ: _Runner) -> tuple[float, float]:
                return civ.prospects.progress.get(victory, 0), merit(civ)

            rows = (
                f"{'YOU' if civ is ours else name_of(civ.standing.civ)} {row}"
                for civ in sorted(field, key=place, reverse=True)
                if (row := facts(civ))
            )
            off = "" if victory in (*now.victories, "score") else " (no victory in this game)"
            rank = f"You are {1 + sum(place(civ) > place(ours) for civ in field)} of {len(field)}."
            return (
                f"{victory.upper()}{off}: {goal}. {rank}\n  {'; '.join(rows) or 'No one met has founded a religion.'}"
            )

        unmet, best = players - 1 - len(rivals), max(civ.standing.score for civ in field)
        close = [(civ, victory) for civ in field[1:] for victory in races.threats(civ.prospects, now.victories)]
        close += [
            (c, "score") for c in field[1:] if races.leads_at_the_last(c.standing.score, best, now.turn, now.turns)
        ]
        return lines(
            f"Victory progress, turn {now.turn}/{now.turns}." + (f" Not met, so not shown: {unmet}." if unmet else ""),
            listed("CLOSE TO WINNING", (f"{name_of(civ.standing.civ)} ({victory})" for civ, victory in close)),
            race(
                "science",
                f"{len(RULES.space_race)} space projects, then {numbers.light_years} light years",
                lambda civ: civ.standing.techs * 10_000 + civ.standing.science,
                _science,
            ),
            race(
                "culture",
                "more visiting tourists than any rival has domestic ones",
                lambda civ: civ.prospects.tourism,
                _culture,
            ),
            race(
                "religious",
                "your religion in most cities of every civilization",
                lambda civ: civ.prospects.religion_cities,
                _religion,
            ),
            race(
                "diplomatic",
                f"{numbers.congress.points} points, mostly from World Congress votes",
                lambda civ: civ.prospects.favor,
                _diplomacy,
            ),
            race("domination", f"hold all {players} original capitals", lambda civ: civ.standing.military, _domination),
            race("score", f"the highest after turn {now.turns}", lambda civ: civ.standing.score, _size),
            listed("Out of the game", (name_of(r.standing.civ) for r in rivals if not r.standing.playing)),
        )


def _science(civ: _Runner) -> str:
    them = civ.standing
    return joined(
        them.space_projects and space_race(them),
        f"{counted(them.techs, 'tech')} ({signed(them.science)} science)",
        by=", ",
    )


def projects_done(civ: Standing) -> int:
    return sum(project in RULES.space_race for project in civ.space_projects)


def space_race(civ: Standing) -> str:
    progress = f"{projects_done(civ)}/{len(RULES.space_race)} space projects"
    if not civ.light_years_per_turn:
        return progress
    voyage = RULES.numbers.light_years
    left = ceil((voyage - civ.light_years) / civ.light_years_per_turn)
    return f"{progress}, {civ.light_years}/{voyage} light years, WINS in about {turns(left)}"


def _culture(civ: _Runner) -> str:
    them = civ.prospects
    pace = f"+{number(them.tourists_per_turn)}/turn, " * (not RULES.real)
    rate = f" ({pace}{them.tourism} tourism)" * (them.tourism > 0)
    return f"{them.visiting_tourists}/{them.tourists_needed} visiting{rate}, {them.domestic_tourists} domestic"


def religious_race(civ: Prospects) -> str:
    """Of a founder."""
    cities = f"{counted(civ.religion_cities, 'city', 'cities')}, {civ.progress['religious']:.0%} of the way"
    return f"{name_of(civ.religion or '')} in {civ.converted_civs}/{civ.civs_playing} civilizations ({cities})"


def _religion(civ: _Runner) -> str:
    them = civ.prospects
    follows = them.follows and them.follows != them.religion and f"follows {name_of(them.follows)}"
    return joined(them.religion and religious_race(them), follows, by=", ")


def _diplomacy(civ: _Runner) -> str:
    them = civ.prospects
    return f"{them.diplomatic_points} ({them.favor} favor, {signed(them.favor_per_turn)}/turn)"


def _domination(civ: _Runner) -> str:
    them, devices = civ.standing, civ.prospects.nuclear_devices
    return joined(
        f"military {them.military}",
        (them.capitals != 1 or not them.has_own_capital) and counted(them.capitals, "capital"),
        them.cities and not them.has_own_capital and "own capital lost",
        devices and counted(devices, "nuclear weapon"),
        by=", ",
    )


def _size(civ: _Runner) -> str:
    them = civ.standing
    return (
        f"{them.score} ({counted(them.cities, 'city', 'cities')}, {them.population} pop, "
        f"{counted(them.civics, 'civic')}, "
        f"{signed(round(them.culture))} culture, {signed(round(them.gold_per_turn))} gold)"
    )
