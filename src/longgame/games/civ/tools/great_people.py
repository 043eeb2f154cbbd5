"""The tools for great people and their works."""

from collections.abc import Iterator

from longgame.core.errors import Illegal
from longgame.games.civ.api import commands
from longgame.games.civ.api.affairs import Candidate, Gallery
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import CURRENCIES, Action, Query, YieldType
from longgame.games.civ.tools.effects import describe_person
from longgame.games.civ.tools.words import Peoples, joined, lines, listed, name_of, section, signed


def people() -> list[str]:
    """A person's `individual_id` is its place here."""
    return list(RULES.great_people)


class GetGreatPeople(Query):
    """The great people on offer, with points and prices, and your great works."""

    def answer(self, realm: Realm) -> str:
        now, peoples, names = realm.overview(), Peoples(realm), {city.id: city.name for city in realm.cities()}
        offers = [_candidate(candidate, peoples) for candidate in realm.candidates()]
        galleries = (f"{names[each.city]}: {_gallery(each)}" for each in realm.galleries() if each.slots or each.works)
        return lines(
            f"You have {now.gold} gold and {now.faith} faith." if offers else "No great person is left.",
            *offers,
            section("Great works, of the slots for them:", galleries),
        )


def _title(candidate: Candidate) -> str:
    person = RULES.great_people[candidate.person]
    return f"{name_of(person.calling)} {person.name} [individual_id:{people().index(person.id)}]"


def _candidate(candidate: Candidate, peoples: Peoples) -> str:
    person = RULES.great_people[candidate.person]
    rival, most = max(candidate.rivals.items(), key=lambda pair: pair[1], default=(None, 0))
    prices = " or ".join(f"{price} {currency}" for currency, price in candidate.prices.items())
    return joined(
        f"{_title(candidate)}: {describe_person(person)}",
        f"points {candidate.points}/{candidate.cost} ({signed(candidate.rate)})",
        most and f"{peoples.name(rival)} {most}",
        "passed on" if candidate.passed else "CAN RECRUIT" if candidate.points >= candidate.cost else prices,
    )


def _gallery(gallery: Gallery) -> str:
    kinds = dict.fromkeys([*gallery.slots, *gallery.works])
    held = (f"{kind.lower()} {gallery.works.get(kind, 0)}/{gallery.slots.get(kind, 0)}" for kind in kinds)
    return joined(*held, gallery.tourism and f"{gallery.tourism} tourism in all", by=", ")


def recruitable(realm: Realm) -> Iterator[str]:
    for candidate in realm.candidates():
        if candidate.points >= candidate.cost and not candidate.passed:
            yield _title(candidate)


def _read_person(realm: Realm, individual: int) -> str:
    if not 0 <= individual < len(people()):
        offered = (f"{people().index(each.person)} ({name_of(each.person)})" for each in realm.candidates())
        raise Illegal(joined("No great person has that individual_id.", listed("On offer", offered), by=" "))
    return people()[individual]


class RecruitGreatPerson(Action):
    """Take a great person for points."""

    individual_id: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.Recruit(_read_person(realm, self.individual_id))


class PatronizeGreatPerson(Action):
    """Buy a great person for whom you lack points."""

    individual_id: int
    yield_type: YieldType = "YIELD_GOLD"

    def command(self, realm: Realm) -> commands.Command:
        return commands.Recruit(_read_person(realm, self.individual_id), CURRENCIES[self.yield_type])


class RejectGreatPerson(Action):
    """Pass on a great person for good, keeping your points."""

    individual_id: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.PassOver(_read_person(realm, self.individual_id))


class GetGpAdvisor(Query):
    """The cities where a great person of yours can be activated."""

    unit_index: int

    def answer(self, realm: Realm) -> str:
        venues, unit = [realm.city(city) for city in realm.venues(self.unit_index)], realm.unit(self.unit_index)
        person = RULES.great_people[unit.identity or ""]
        calling = RULES.callings[person.calling]
        need = f"a free slot for {calling.work.lower()}" if calling.work else f"a working {calling.district}"
        where = "" if RULES.real else f" It needs a city with {need}."
        rows = (f"{c.name} {realm.grid.label(c.at)}, {realm.grid.distance(unit.at, c.at)} away" for c in venues)
        return lines(
            f"{person.name} [id:{unit.id}]: {describe_person(person)}.{where}",
            section("Give unit_action activate one of these as its target:", rows) or "You have no such city.",
        )
