"""The tools for governors, and for the dedications of an era."""

from longgame.core.errors import Illegal
from longgame.core.text import counted
from longgame.games.civ.api import commands
from longgame.games.civ.api.affairs import Era, Post
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.effects import describe_effects, describe_feat
from longgame.games.civ.tools.reading import look_up, read_id
from longgame.games.civ.tools.words import bare, joined, lines, listed, name_of, section, turns


def dedications() -> list[str]:
    """A dedication's index is its place here."""
    return list(RULES.dedications)


def _ability(name: str) -> str:
    return f"{name}: {describe_effects(RULES.entries[name].effects).replace(' in cities', '')}"


class GetGovernors(Query):
    """Your governors and titles, and who could be appointed."""

    def answer(self, realm: Realm) -> str:
        staff, loyalty = realm.governors(), RULES.numbers.loyalty.gains["governor"]
        taken = (*staff.barred, *(post.governor for post in staff.posts))
        free = (name for name in RULES.governors if name not in taken)
        return lines(
            f"{counted(staff.titles, 'title')} to spend. A governor gives its city +{loyalty} loyalty a turn at once, "
            "and its effects once it has settled in.",
            *(_post(realm, post, staff.titles > 0) for post in staff.posts),
            section("To appoint:", map(_ability, free)),
        )


def _post(realm: Realm, post: Post, may_promote: bool) -> str:
    place = "HAS NO CITY" if post.city is None else f"in {realm.city(post.city).name} [id:{post.city}]"
    settling = post.city is not None and post.turns_left and f"takes effect in {turns(post.turns_left)}"
    offered = RULES.next_promotions(post.governor, post.promotions) if post.offered is None else post.offered
    head = joined(_ability(post.governor), place, settling, listed("has", map(name_of, post.promotions)))
    return lines(head, *(f"  {_ability(promotion)}" for promotion in offered if may_promote))


def _read_governor(written: str) -> str:
    titled = look_up(f"The {written}", RULES.governors)
    return titled or read_id(written, RULES.governors, "governor", lambda: RULES.governors)


class AppointGovernor(Action):
    """Spend a title on a new governor, whom you then assign."""

    governor_type: str

    def command(self, realm: Realm) -> commands.Command:
        return commands.AppointGovernor(_read_governor(self.governor_type))


class AssignGovernor(Action):
    """Post a governor to a city."""

    governor_type: str
    city_id: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.AssignGovernor(self.city_id, _read_governor(self.governor_type))


class PromoteGovernor(Action):
    """Spend a title on a governor's promotion."""

    governor_type: str
    promotion_type: str

    def command(self, realm: Realm) -> commands.Command:
        governor = _read_governor(self.governor_type)

        def legal() -> list[str]:
            taken = [name for post in realm.governors().posts for name in post.promotions]
            return RULES.next_promotions(governor, taken)

        return commands.PromoteGovernor(
            governor, read_id(self.promotion_type, RULES.governor_promotions, "promotion", legal)
        )


class GetDedications(Query):
    """The world's era, your age and era score, and dedications."""

    def answer(self, realm: Realm) -> str:
        era = realm.era()
        ends = "It is the last." if era.ends is None else "It ends between turns {} and {}.".format(*era.ends)
        moments = (f"{RULES.vocabulary.tallies[feat]} {score}" for feat, score in RULES.numbers.ages.moments.items())
        return lines(
            f"The world is in the {bare(era.era).title()} era. {ends} You are in a {era.age} age.",
            era.ends
            and f"Era score {era.score}: {era.normal_at} averts a dark age, and {era.golden_at} earns a golden one.",
            era.ends and listed("It comes from", moments),
            section("Dedicated to:", (_dedication(era, name) for name in era.dedications)),
            era.dedications_left and describe_dedications(era),
        )


def _dedication(era: Era, name: str) -> str:
    entry = RULES.dedications[name]
    return (
        f"{entry.name}: {describe_effects(entry.effects) if era.age in ('golden', 'heroic') else describe_feat(entry)}"
    )


def describe_dedications(era: Era) -> str:
    offered = set(dedications() if era.offered is None else era.offered).difference(era.dedications)
    free = ((index, name) for index, name in enumerate(dedications()) if name in offered)
    heading = f"Choose {counted(era.dedications_left, 'dedication')} for your {era.age} age with choose_dedication:"
    return section(heading, (f"  {index} {_dedication(era, name)}" for index, name in free))


class ChooseDedication(Action):
    """Choose the dedication of a new era."""

    dedication_index: int

    def command(self, realm: Realm) -> commands.Command:
        if not 0 <= self.dedication_index < len(dedications()):
            raise Illegal(f"The index is from 0 to {len(dedications()) - 1}. get_dedications lists them.")
        return commands.Dedicate(dedications()[self.dedication_index])
