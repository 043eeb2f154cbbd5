"""The shape of `data/numbers.toml`, which says what each number means."""

from msgspec import Struct

from longgame.games.civ.rules.kinds import Effects, Grants, Ground, YieldName


class Table(Struct, forbid_unknown_fields=True):
    pass


class ReligionNumbers(Table):
    unbelief: tuple[int, int]
    founding: int
    reach: int
    pressure: dict[str, int]
    debate: tuple[int, int]


class GreatPeopleNumbers(Table):
    costs: tuple[int, ...]
    patronage: dict[YieldName, tuple[int, int]]


class TourismNumbers(Table):
    culture_per_tourist: int
    tourism_per_tourist: int
    homebodies: int
    welcome: dict[str, int]
    venues: dict[str, int]


class CityStateNumbers(Table):
    influence_per_envoy: int
    tiers: tuple[int, int, int]
    suzerain: int
    growth_turns: int
    largest: int
    walls: dict[str, str]


class CongressNumbers(Table):
    era: str
    notice: int
    interval: int
    resolutions: int
    vote_price: int
    points: int
    favor: dict[str, int]
    grievances_per_favor: int


class LoyaltyNumbers(Table):
    full: int
    reach: int
    most_pressure: int
    gains: dict[str, int]
    moods: dict[str, int]
    captured: int
    penalties: tuple[tuple[int, int], ...]
    settling_turns: int


class AgeNumbers(Table):
    turns: tuple[int, int]
    thresholds: tuple[int, int]
    momentum: int
    pressure: dict[str, int]
    moments: dict[str, int]


class SpyNumbers(Table):
    travel: int
    rank: tuple[int, int]
    sources: int
    counterspy: int
    limits: tuple[int, int]
    caught_percent: int
    siphon_turns: int
    neutralized_turns: int
    partisans: int
    scandal: int


class NuclearNumbers(Table):
    survivors_percent: int
    fallout_damage: int
    interception: tuple[int, int]


class Numbers(Table):
    speed: float
    eras: tuple[str, ...]
    common: Effects
    start_units: Grants
    start_gold: int
    hills: Ground
    village_gifts: tuple[Grants, ...]
    city_spacing: int
    city_reach: int
    centre_floor: dict[YieldName, int]
    food_per_citizen: int
    growth: tuple[float, float, float]
    border: tuple[float, float, float]
    tile_price: tuple[int, int]
    housing: dict[str, int]
    growth_by_room: tuple[float, ...]
    moods: tuple[tuple[int, str, int, int], ...]
    citizens_per_district: int
    cost_growth: float
    price: dict[YieldName, int]
    resource_cost: int
    resource_lot: int
    pantheon_price: int
    route_reach: int
    route_turns: int
    route_base: dict[str, dict[YieldName, int]]
    base_damage: int
    damage_growth: float
    fortify_strength: int
    flank_strength: int
    river_defence: int
    embarked_strength: int
    embark_cost: int
    wall_damage: dict[str, float]
    city_health: int
    city_healing: int
    wall_repair: tuple[int, int]
    healing: dict[str, int]
    experience: dict[str, int]
    promotion_healing: int
    plunder: int
    camp_gold: int
    land_per_camp: int
    camp_pace: int
    raid_reach: int
    treaty_turns: int
    pact_turns: int
    denounce_notice: int
    mission_price: dict[str, int]
    grievances: dict[str, int]
    light_years: int
    score: dict[str, int]
    opinion: dict[str, int]
    casus_belli: dict[str, int]
    religion: ReligionNumbers
    great_people: GreatPeopleNumbers
    tourism: TourismNumbers
    city_states: CityStateNumbers
    congress: CongressNumbers
    loyalty: LoyaltyNumbers
    ages: AgeNumbers
    spies: SpyNumbers
    nuclear: NuclearNumbers
