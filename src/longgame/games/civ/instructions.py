"""The rules as a player is given them: the same for every seat, but for the last section."""

import tomllib

from longgame.games.civ.rules import RULES
from longgame.games.civ.settings import CIVILIZATIONS, CivSettings, Scenario
from longgame.games.civ.tools.effects import describe_effects, describe_grants
from longgame.games.civ.tools.entries import describe_entry, uniques_of
from longgame.games.civ.tools.manual import fill, read_text
from longgame.games.civ.tools.words import joined, lines


def rules_for(role: str, settings: CivSettings) -> str:
    plan = settings.plan()
    terms = tomllib.loads(read_text("terms.toml"))
    races = (text for race, text in terms["victories"].items() if race in (*plan.victories, "score"))
    civ, is_first = RULES.civilizations[CIVILIZATIONS[role]], role == plan.civs[0]
    return fill(
        "rules.md",
        victories=lines(*races).format(n=RULES.numbers, projects=len(RULES.space_race), turns=plan.turns),
        own=terms["own"],
        world=terms["world"].format(
            civs=len(plan.civs),
            size=plan.size,
            map=plan.map,
            barbarians="with" if plan.barbarians else "without",
            city_states="with" if plan.city_states else "without",
        ),
        sensorium=lines(terms["sensorium"][settings.sensorium], settings.tools == "core" and terms["core"]),
        you=lines(
            f"You lead {civ.name} as {civ.leader}. Your ability, {civ.ability}: {describe_effects(civ.effects)}.",
            *(describe_entry(unique.id, civ.id) for unique in uniques_of(civ.id)),
            _handicap(plan, is_first),
            is_first and plan.briefing,
        ),
    )


def _handicap(plan: Scenario, is_first: bool) -> str:
    difficulty = RULES.difficulties[plan.difficulty_id]
    first, others = ("You get", "Each rival gets") if is_first else ("One rival gets", "You and all but one rival get")
    extra = difficulty.rival_units and f"{describe_grants(difficulty.rival_units)} more at the start"
    return joined(
        f"The difficulty is {difficulty.name}.",
        difficulty.effects and f"{first}: {describe_effects(difficulty.effects)}.",
        difficulty.rivals and f"{others}: {joined(describe_effects(difficulty.rivals), extra, by='; ')}.",
        by=" ",
    )
