"""The tools for pantheons and religions."""

from collections.abc import Iterable

from longgame.core.text import counted
from longgame.games.civ.api import commands
from longgame.games.civ.api.affairs import Congregation
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.effects import describe_effects
from longgame.games.civ.tools.reading import read_id
from longgame.games.civ.tools.words import Peoples, bare, joined, lines, listed, name_of, section

_MOST_FOREIGN = 20


class GetPantheonBeliefs(Query):
    """Your pantheon, or the beliefs to choose from."""

    def answer(self, realm: Realm) -> str:
        politics = realm.politics()
        if politics.pantheon:
            return f"Your pantheon: {_belief(politics.pantheon)}"
        heading = f"No pantheon yet. One costs {politics.pantheon_price} faith, and you have {realm.overview().faith}."
        return lines(heading, *map(_belief, politics.free_beliefs))


def _belief(belief: str) -> str:
    return f"{belief} {describe_effects(RULES.beliefs[belief].effects)}"


def _of_kind(beliefs: Iterable[str], kind: str) -> list[str]:
    return [belief for belief in beliefs if RULES.beliefs[belief].kind == kind]


def _read_belief(realm: Realm, written: str, kind: str) -> str:
    return read_id(written, RULES.beliefs, "belief", lambda: _of_kind(realm.faiths().free_beliefs, kind))


class ChoosePantheon(Action):
    """Found a pantheon with faith."""

    belief_type: str

    def command(self, realm: Realm) -> commands.Command:
        belief = read_id(self.belief_type, RULES.beliefs, "belief", lambda: realm.politics().free_beliefs)
        return commands.ChoosePantheon(belief)


class GetReligionBeliefs(Query):
    """The religions founded, and the religions and beliefs that are free."""

    def answer(self, realm: Realm) -> str:
        faiths, peoples = realm.faiths(), Peoples(realm)
        ours = next((faith for faith in faiths.founded if faith.founder == realm.player), None)
        founded = (f"{f.religion} of {peoples.name(f.founder)}: {', '.join(f.beliefs)}" for f in faiths.founded)
        has_prophet = any(unit.kind == RULES.callings["CALLING_PROPHET"].unit for unit in realm.units())
        kinds: tuple[str, ...]
        if ours:
            status = lines(f"You founded {ours.religion}:", *map(_belief, ours.beliefs))
            kinds = () if _of_kind(ours.beliefs, "ENHANCER") and not RULES.real else ("ENHANCER",)
        elif faiths.may_found or has_prophet or faiths.places_left > 0:
            prophet = "Activate your great prophet" if has_prophet else "Recruit a great prophet and activate it"
            status = "Call found_religion now." if faiths.may_found else f"{prophet}, then call found_religion."
            status, kinds = lines(status, listed("Free religions", faiths.free_religions, " ")), ("FOLLOWER", "FOUNDER")
        else:
            status, kinds = "Every great prophet is taken, so you can found no religion.", ()
        free = (section(_HEADINGS[kind], map(_belief, _of_kind(faiths.free_beliefs, kind))) for kind in kinds)
        return lines(status, *free, section("Founded:", founded))


_HEADINGS = {
    "FOLLOWER": "Follower beliefs, for every city of the religion:",
    "FOUNDER": "Founder beliefs:",
    "ENHANCER": "An apostle can add one of these with evangelize_belief:",
}


class FoundReligion(Action):
    """Found a religion, once a great prophet has been activated."""

    religion_type: str
    follower_belief: str
    founder_belief: str

    def command(self, realm: Realm) -> commands.Command:
        return commands.FoundReligion(
            read_id(self.religion_type, RULES.religions, "religion", lambda: realm.faiths().free_religions),
            _read_belief(realm, self.follower_belief, "FOLLOWER"),
            _read_belief(realm, self.founder_belief, "FOUNDER"),
        )


class EvangelizeBelief(Action):
    """Spend an apostle to add an enhancer belief to your religion."""

    unit_id: int
    belief_type: str

    def command(self, realm: Realm) -> commands.Command:
        return commands.Evangelize(self.unit_id, _read_belief(realm, self.belief_type, "ENHANCER"))


class GetReligionSpread(Query):
    """Each civilization's religion, and followers in your cities and those in sight."""

    def answer(self, realm: Realm) -> str:
        faiths, field, peoples = realm.faiths(), realm.prospects(), Peoples(realm)
        if not faiths.founded:
            return "No religion has been founded."
        cities = realm.congregations()
        foreign = [city for city in cities if city.owner != realm.player and city.followers]
        founders = (
            f"{civ.religion} of {peoples.name(civ.player)}: {counted(civ.religion_cities, 'city', 'cities')}, "
            f"the majority in {civ.converted_civs} of {civ.civs_playing} civilizations"
            for civ in field
            if civ.religion
        )
        return lines(
            *founders,
            listed(
                "Founded by the unmet or the fallen",
                sorted({f.religion for f in faiths.founded} - {c.religion for c in field}),
            ),
            listed("Most cities follow", (f"{peoples.name(c.player)} {_creed(c.follows)}" for c in field), "; "),
            section(
                "Your cities (followers, +pressure a turn):",
                (_city(realm, c) for c in cities if c.owner == realm.player),
            ),
            section("In sight:", (f"{_city(realm, c)} | {peoples.name(c.owner)}" for c in foreign[:_MOST_FOREIGN])),
        )


def _creed(religion: str | None) -> str:
    return name_of(religion) if religion else "no religion"


def _city(realm: Realm, city: Congregation) -> str:
    flocks = (
        joined(
            bare(religion),
            f"{city.followers.get(religion, 0)}",
            (gain := city.pressure.get(religion)) and f"+{gain}",
            by=" ",
        )
        for religion in sorted({*city.followers, *city.pressure})
    )
    title = f"{city.name}{' (holy city)' * city.holy} {realm.grid.label(city.at)} pop {city.population}"
    return joined(title, _creed(city.religion), ", ".join(flocks))
