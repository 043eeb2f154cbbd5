"""The bot's affairs at home: beliefs, great people, envoys, governors and dedications."""

from collections.abc import Iterable, Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.affairs import CityState, Post
from longgame.games.civ.api.views import OwnCity
from longgame.games.civ.bots.appraisal import best_of, worth_of_effects
from longgame.games.civ.bots.legal import first_legal
from longgame.games.civ.bots.outlook import ROLES, Outlook
from longgame.games.civ.rules import RULES

_SITS_EVERY = 3
_SPARE_FAITH, _SPARE_GOLD = 400, 1500
_WAVERING = 70


def attend(outlook: Outlook, may_spend: bool = True) -> Iterator[c.Command]:
    realm = outlook.realm
    if not outlook.cities:
        return
    if (outlook.turn + realm.player) % _SITS_EVERY == 0:
        yield from _choose_pantheon(outlook)
        yield from _recruit(outlook, may_spend)
        yield from _use_great_people(outlook)
        yield from _send_envoys(outlook)
        yield from _staff(outlook)
    for _ in range(realm.era().dedications_left):
        yield _dedication(outlook)


def _choose_pantheon(outlook: Outlook) -> Iterator[c.Command]:
    if outlook.overview.faith >= RULES.quick(RULES.numbers.pantheon_price):
        politics = outlook.realm.politics()
        if politics.free_beliefs:
            yield c.ChoosePantheon(best_of(outlook, politics.free_beliefs))


def best_belief(outlook: Outlook, kind: str) -> str | None:
    free = [belief for belief in outlook.realm.faiths().free_beliefs if RULES.beliefs[belief].kind == kind]
    return best_of(outlook, free) if free else None


def _recruit(outlook: Outlook, may_spend: bool) -> Iterator[c.Command]:
    """With points or, for those of whom it thinks most, with money that it has no other use for."""
    realm = outlook.realm
    for candidate in realm.candidates():
        person = RULES.great_people[candidate.person]
        if any(
            unit.identity in RULES.great_people and unit.kind == RULES.callings[person.calling].unit
            for unit in outlook.units
        ):
            continue
        ways: list[c.Currency | None] = [None] if candidate.points >= candidate.cost else []
        if may_spend and not ways and outlook.weights.get(RULES.callings[person.calling].stat, 0) >= 1:
            spare: dict[c.Currency, int] = {
                "faith": 0 if outlook.needs_faith else outlook.overview.faith - _SPARE_FAITH,
                "gold": outlook.overview.gold - _SPARE_GOLD,
            }
            ways += [currency for currency in spare if candidate.prices[currency] <= spare[currency]]
        yield from first_legal(realm, (c.Recruit(candidate.person, way) for way in ways))


def _use_great_people(outlook: Outlook) -> Iterator[c.Command]:
    realm = outlook.realm
    for unit in realm.units() if outlook.roles["great"] else ():
        if ROLES[unit.kind] == "great" and unit.idle:
            yield from first_legal(realm, (c.Activate(unit.id, realm.city(city).at) for city in realm.venues(unit.id)))
    faiths = realm.faiths()
    if (
        faiths.may_found
        and (follower := best_belief(outlook, "FOLLOWER"))
        and (founder := best_belief(outlook, "FOUNDER"))
    ):
        names = faiths.free_religions
        yield c.FoundReligion(names[outlook.cities[0].at % len(names)], follower, founder)


def _send_envoys(outlook: Outlook) -> Iterator[c.Command]:
    while (embassies := outlook.realm.embassies()).envoys > 0:
        open_ = [each for each in embassies.city_states if not each.conquered and each.at_war_since is None]
        if not open_:
            return
        yield c.SendEnvoy(max(open_, key=lambda each: _appeal(outlook, each)).player)


def _appeal(outlook: Outlook, minor: CityState) -> float:
    """What the next step there is worth, for each envoy that it takes."""
    numbers, entry = RULES.numbers.city_states, RULES.city_states[minor.id]
    steps = [
        worth_of_effects(outlook, effects, outlook.cities) / (needed - minor.envoys)
        for needed, effects in zip(numbers.tiers, RULES.city_state_kinds[entry.kind].tiers, strict=True)
        if needed > minor.envoys
    ]
    if minor.suzerain != outlook.realm.player:
        leader = outlook.dangers.get("diplomatic")
        prize = worth_of_effects(outlook, entry.effects, outlook.cities) + outlook.weights["favor"] + 1
        prize += 6 * (leader is not None and minor.suzerain == leader.player)
        steps.append(prize / max(1, max(numbers.suzerain, minor.most_envoys + 1) - minor.envoys))
    return max(steps, default=0)


def _staff(outlook: Outlook) -> Iterator[c.Command]:
    """Spend titles, and post governors: first to a city that wavers, and otherwise to the largest without one."""
    realm = outlook.realm
    staff = realm.governors()
    wavering = [city for city in outlook.cities if city.loyalty < _WAVERING and not city.capital]
    for _ in range(staff.titles):
        yield from _spend_title(outlook, staff.posts, bool(wavering))
        staff = realm.governors()
    governed = {post.city for post in staff.posts}
    vacant = sorted(
        (c for c in outlook.cities if c.id not in governed), key=lambda c: (c not in wavering, -c.population)
    )
    troubled = {city.id for city in outlook.cities if city.loyalty < RULES.numbers.loyalty.full}
    movable = sorted(
        (p for p in staff.posts if p.city not in troubled), key=lambda p: (p.city is not None, len(p.promotions))
    )
    for city, post in zip(vacant, movable, strict=False):
        if post.city is None or city in wavering:
            yield c.AssignGovernor(city.id, post.governor)


def _spend_title(outlook: Outlook, posts: Iterable[Post], short_handed: bool) -> Iterator[c.Command]:
    largest, held = max(outlook.cities, key=lambda city: city.population), {post.governor: post for post in posts}

    def worth(name: str, city: OwnCity) -> float:
        return worth_of_effects(outlook, RULES.entries[name].effects, [city])

    choices: list[tuple[float, c.Command]] = [
        (worth(name, largest) / (1 + len(held)) + 50 * short_handed, c.AppointGovernor(name))
        for name in RULES.governors
        if name not in held
    ]
    for name, post in held.items():
        city = next((city for city in outlook.cities if city.id == post.city), largest)
        choices += [(worth(p, city), c.PromoteGovernor(name, p)) for p in RULES.next_promotions(name, post.promotions)]
    if choices:
        yield max(choices, key=lambda choice: choice[0])[1]


def _dedication(outlook: Outlook) -> c.Command:
    era = outlook.realm.era()
    free = [name for name in RULES.dedications if name not in era.dedications]
    return c.Dedicate(best_of(outlook, free) if era.age in ("golden", "heroic") else free[0])
