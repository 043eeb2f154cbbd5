"""The tools for city-states."""

from longgame.core.text import counted
from longgame.games.civ.api import commands
from longgame.games.civ.api.affairs import CityState
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.effects import describe_effects, describe_tiers
from longgame.games.civ.tools.words import Peoples, joined, lines, name_of, section


class GetCityStates(Query):
    """City-states met, with envoys, suzerains and what they give."""

    def answer(self, realm: Realm) -> str:
        embassies, peoples = realm.embassies(), Peoples(realm)
        kinds = dict.fromkeys(RULES.city_states[each.id].kind for each in embassies.city_states if not each.conquered)
        return lines(
            f"{counted(embassies.envoys, 'envoy')} to send. "
            f"Influence {embassies.influence}/{embassies.influence_needed} "
            f"(+{embassies.influence_per_turn}/turn) towards the next.",
            *[_city_state(realm, each, peoples) for each in embassies.city_states] or ["No city-state has been met."],
            section(
                "Envoys give:", (f"{name_of(kind)}: {describe_tiers(RULES.city_state_kinds[kind])}" for kind in kinds)
            ),
        )


def _city_state(realm: Realm, minor: CityState, peoples: Peoples) -> str:
    entry = RULES.city_states[minor.id]
    title = joined(
        peoples.label(minor.player), name_of(entry.kind), minor.at is not None and realm.grid.label(minor.at), by=" "
    )
    if minor.conquered:
        return f"{title} | CONQUERED"
    lacking = max(RULES.numbers.city_states.suzerain, minor.most_envoys + 1) - minor.envoys
    is_tied = minor.suzerain is None and minor.most_envoys >= RULES.numbers.city_states.suzerain
    suzerain = "nobody (a tie)" if is_tied else peoples.name(minor.suzerain)
    return joined(
        title,
        minor.at_war_since is not None and f"AT WAR since turn {minor.at_war_since}",
        f"envoys: you {minor.envoys}, best rival {minor.most_envoys}",
        f"suzerain: {suzerain}" + f", you need {lacking} more" * (lacking > 0),
        f"its suzerain gets {describe_effects(entry.effects)}",
    )


class SendEnvoy(Action):
    """Send one envoy to a city-state."""

    player_id: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.SendEnvoy(self.player_id)
