"""The rules look-up."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.text import quote
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules import kinds
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.entries import describe_entry, is_open_to
from longgame.games.civ.tools.manual import topics
from longgame.games.civ.tools.reading import look_up, nearest, spelling
from longgame.games.civ.tools.words import bare, joined, lines, listed

_MOST_TOPICS = 10
_SHORTEST_WORD = 3
_SPELLED_OUT = ("missions", "alliances", "weapons")
"""Short lists that no other tool describes, where ids alone would only cost a second call."""


def lists() -> dict[str, Mapping[str, kinds.Entry]]:
    return {
        "units": RULES.units,
        "districts": RULES.districts,
        "buildings": {key: entry for key, entry in RULES.buildings.items() if not RULES.is_wonder(key)},
        "wonders": {key: entry for key, entry in RULES.buildings.items() if RULES.is_wonder(key)},
        "projects": RULES.projects,
        "improvements": RULES.improvements,
        "resources": RULES.resources,
        "terrains": RULES.terrains,
        "features": RULES.features,
        "techs": RULES.techs,
        "civics": RULES.civics,
        "governments": RULES.governments,
        "policies": RULES.policies,
        "beliefs": RULES.beliefs,
        "promotions": RULES.promotions,
        "classes": RULES.unit_classes,
        "civilizations": RULES.civilizations,
        "difficulties": RULES.difficulties,
        "religions": RULES.religions,
        "callings": RULES.callings,
        "people": RULES.great_people,
        "governors": RULES.governors,
        "governor_promotions": RULES.governor_promotions,
        "dedications": RULES.dedications,
        "alliances": RULES.alliances,
        "agendas": RULES.agendas,
        "city_states": RULES.city_states,
        "city_state_kinds": RULES.city_state_kinds,
        "resolutions": RULES.resolutions,
        "missions": RULES.missions,
        "weapons": RULES.weapons,
    }


class GetRules(Query):
    """Look up any id or name (UNIT_ARCHER, Petra), a list (units, wonders, techs) or a subject (combat, growth). No
    topic gives the index."""

    topic: Annotated[str, Meta(description="Several may be joined by commas.")] = ""

    def answer(self, realm: Realm) -> str:
        wanted = [topic.strip()[:80] for topic in self.topic.split(",") if topic.strip()]
        if len(wanted) > _MOST_TOPICS:
            raise Illegal(f"Ask for at most {_MOST_TOPICS} topics at once.")
        answers = {topic: _explain(topic, realm.civ) for topic in wanted}
        if wanted and not any(answers.values()):
            raise Illegal(lines(*map(_unknown, wanted), _index()))
        return lines(*(answer or _unknown(topic) for topic, answer in answers.items())) or _index()


def _index() -> str:
    return lines(listed("Subjects", topics()), listed("Lists", lists()), "Or give any id or name.")


def _unknown(topic: str) -> str:
    stem = spelling(bare(topic) or topic)[:4]
    alike = [key for key in RULES.entries if stem and stem in bare(key)]
    return joined(f"Unknown topic {quote(topic)}.", alike and nearest(topic, alike), by=" ")


def _explain(topic: str, civ: str) -> str:
    word = topic.lower()
    if word in topics():
        return topics()[word]
    if word in _SPELLED_OUT and lists()[word]:
        return lines(*(describe_entry(key, civ) for key in lists()[word]))
    if word in lists():
        return listed(word.title(), (key for key, entry in lists()[word].items() if is_open_to(entry, civ)), " ")
    # A bare name can mean several things: RANGER is both a unit and a promotion.
    found = (look_up(topic, table) for table in lists().values())
    return lines(*(describe_entry(key, civ) for key in found if key)) or _subjects_that_mention(word)


def _subjects_that_mention(word: str) -> str:
    stem = word.removesuffix("s").removesuffix("ing")
    if len(stem) < _SHORTEST_WORD:
        return ""
    mention = re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE)
    ranked = sorted(topics().values(), key=lambda text: -len(mention.findall(text)))
    return lines(*filter(mention.search, ranked[:2]))
