"""Governors: titles buy them and their promotions, and each serves one city."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.affairs import Governors, Post
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine.state import City, Deed, Empire, Office
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def titles_free(world: World, empire: Empire) -> int:
    spent = sum(1 + len(office.promotions) for office in empire.governors.values())
    return int(world.books[empire.id].bonuses("governor_titles")) - spent


def office_in(world: World, city: City) -> Office | None:
    return next((office for office in world.empires[city.owner].governors.values() if office.at == city.at), None)


def _require_title(world: World, empire: Empire) -> None:
    if titles_free(world, empire) < 1:
        raise Illegal("You have no governor title to spend. They come with some civics.")


def _require_office(empire: Empire, governor: str) -> Office:
    if governor not in empire.governors:
        raise Illegal(f"You have not appointed {governor}. You have: {', '.join(empire.governors) or 'no governor'}.")
    return empire.governors[governor]


def appoint(world: World, empire: Empire, governor: str) -> Deed:
    if governor in empire.governors or governor not in RULES.governors:
        free = ", ".join(name for name in RULES.governors if name not in empire.governors) or "no one"
        raise Illegal(f"You cannot appoint {governor}. You could appoint: {free}.")
    _require_title(world, empire)

    def deed() -> None:
        empire.governors[governor] = Office()
        world.tell(empire.id, Notice("governor_appointed", governor))

    return deed


def assign(world: World, city: City, governor: str) -> Deed:
    """Any governor who is there already is left without a city."""
    office = _require_office(world.empires[city.owner], governor)
    if office.at == city.at:
        raise Illegal(f"{governor} is in {city.name} already.")

    def deed() -> None:
        _changed(world, office)
        recall(world, city)
        office.at, office.turns_left = city.at, max(office.turns_left, RULES.numbers.loyalty.settling_turns)
        world.tell(city.owner, Notice("governor_assigned", governor, office.turns_left, city.at, city=city.name))

    return deed


def recall(world: World, city: City) -> None:
    if office := office_in(world, city):
        _changed(world, office)
        office.at = None


def suspend(world: World, office: Office, turns: int) -> None:
    office.turns_left = turns
    _changed(world, office)


def _changed(world: World, office: Office) -> None:
    if office.at is not None:
        city = world.cities[office.at]
        world.books[city.owner].city_changed(city, built=True)


def promote(world: World, empire: Empire, governor: str, promotion: str) -> Deed:
    office = _require_office(empire, governor)
    choices = RULES.next_promotions(governor, office.promotions)
    if promotion not in choices:
        raise Illegal(f"{governor} can take: {', '.join(choices) or 'nothing more'}.")
    _require_title(world, empire)

    def deed() -> None:
        office.promotions.append(promotion)
        _changed(world, office)
        world.tell(empire.id, Notice("governor_promoted", governor, detail=promotion))

    return deed


def settle_in(world: World, empire: Empire) -> None:
    for governor, office in empire.governors.items():
        if office.turns_left:
            office.turns_left -= 1
            if office.at is not None and not office.turns_left:
                _changed(world, office)
                world.tell(empire.id, Notice("governor_established", governor, city=world.cities[office.at].name))


def view(world: World, empire: Empire) -> Governors:
    posts = (
        Post(name, None if each.at is None else world.cities[each.at].id, each.turns_left, tuple(each.promotions))
        for name, each in empire.governors.items()
    )
    return Governors(titles_free(world, empire), tuple(posts))
