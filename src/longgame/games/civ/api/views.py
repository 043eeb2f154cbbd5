"""What a civilization can look up. Nothing here shows through fog. Turns of None mean never, at the present rate."""

from typing import Literal

from msgspec import Struct

from longgame.games.civ.api.commands import Currency, Fate, Focus, Gesture, ProposalKind, Terms
from longgame.games.civ.api.tiles import NOBODY
from longgame.games.civ.rules.kinds import Slot, Yields

Victory = Literal["science", "culture", "religious", "diplomatic", "domination", "score"]


class View(Struct, frozen=True):
    pass


class Overview(View, frozen=True):
    """`income` is a turn's yields, with gold after `upkeep` and deals."""

    player: int
    civ: str
    turn: int
    turns: int
    difficulty: str
    victories: tuple[Victory, ...]
    era: str
    score: int
    gold: int
    faith: int
    income: Yields
    upkeep: int
    unit_upkeep: int
    cities: int
    population: int
    units: int
    military: int
    explored_percent: int


class OwnUnit(View, frozen=True):
    """`order` is its standing order: a stance, `move`, `explore`, `work`, `route`, `spy`, or an errand.

    `identity` is a religious unit's religion, or who a great person is.
    """

    id: int
    kind: str
    at: int
    health: int
    moves: float
    full_moves: float
    range: int
    charges: int
    order: str | None
    destination: int | None
    embarked: bool
    fortified: int
    can_attack: bool
    experience: int
    next_promotion: int
    promotions: tuple[str, ...]
    promotion_choices: tuple[str, ...]
    identity: str | None = None

    @property
    def idle(self) -> bool:
        return self.order is None and self.moves > 0


class ForeignUnit(View, frozen=True):
    owner: int
    kind: str
    at: int
    health: int
    embarked: bool
    hostile: bool
    religion: str | None = None


class UpgradeOffer(View, frozen=True):
    """`obstacle` says why it cannot be done now, if it cannot."""

    kind: str
    price: int
    obstacle: str | None


class Sighting(View, frozen=True):
    """A city as it was last seen, or as it is if `turn` is now."""

    name: str
    owner: int
    at: int
    turn: int
    population: int
    health: int
    walls: int
    strength: int
    original_capital: bool
    districts: tuple[str, ...]
    founder: int = NOBODY
    religion: str | None = None
    great_works: int = 0


class Build(View, frozen=True):
    item: str
    at: int | None
    cost: int
    progress: int
    turns: int | None


class OwnCity(View, frozen=True):
    """`yields` has food before the citizens eat. `districts` has places by id. `fates` is empty unless just taken."""

    id: int
    name: str
    at: int
    capital: bool
    coastal: bool
    population: int
    yields: Yields
    food_surplus: float
    food: int
    food_needed: int
    growth_turns: int | None
    housing: float
    amenities: int
    amenities_needed: int
    mood: str
    focus: Focus
    queue: tuple[Build, ...]
    buildings: tuple[str, ...]
    districts: dict[str, int]
    district_slots: int
    tiles: tuple[int, ...]
    worked: tuple[int, ...]
    health: int
    walls: int
    full_walls: int
    strength: int
    can_strike: bool
    fates: tuple[Fate, ...]
    loyalty: int
    religion: str | None


class BuildOption(View, frozen=True):
    """`prices` has each currency that can buy it. `obstacle` says why it cannot be started now, if it cannot."""

    item: str
    cost: int
    progress: int
    turns: int | None
    prices: dict[Currency, int]
    obstacle: str | None
    buildable: bool = True


class Site(View, frozen=True):
    """A place for a district or wonder: the adjacency it would have there, and the tile's yields that it would end."""

    at: int
    adjacency: Yields
    displaced: Yields


class TileOffer(View, frozen=True):
    at: int
    price: int
    yields: Yields


class CitySite(View, frozen=True):
    """`yields` is the sum over the known, free tiles within two."""

    at: int
    score: int
    water: Literal["river", "coast", "none"]
    yields: Yields
    resources: tuple[str, ...]


class Task(View, frozen=True):
    """Work for a builder. `what` is as for `Improve`."""

    at: int
    what: str
    priority: Literal["URGENT", "HIGH", "NORMAL"]
    value: int
    city: str


class Way(View, frozen=True):
    """The steps after the unit's own tile. `turns` is 1 if it arrives in this one. Unknown tiles are taken as open."""

    steps: tuple[int, ...]
    turns: int


class Subject(View, frozen=True):
    """A technology or civic. `boost_count` is how much of what its boost counts the civilization has."""

    id: str
    cost: int
    progress: int
    turns: int | None
    boosted: bool
    boost_count: int


class Studies(View, frozen=True):
    """One of the two trees. `plan` starts with what is under way."""

    known: tuple[str, ...]
    plan: tuple[Subject, ...]
    open: tuple[Subject, ...]


class Politics(View, frozen=True):
    """Empty slots can always be filled. Anything else changes only while `may_reform`: in the turn after a civic."""

    government: str | None
    slots: tuple[tuple[Slot, str | None], ...]
    cards: tuple[str, ...]
    governments: tuple[str, ...]
    may_reform: bool
    pantheon: str | None
    pantheon_price: int
    free_beliefs: tuple[str, ...]


class Holdings(View, frozen=True):
    """`luxuries` counts copies, after deals. `extraction` is what each stockpile gains a turn."""

    luxuries: dict[str, int]
    stockpiles: dict[str, int]
    extraction: dict[str, int]
    stockpile_cap: int


class Route(View, frozen=True):
    """A route that runs, or one that could. `turns_left` is until its trader may be sent elsewhere."""

    unit: int
    origin: str
    destination: str
    to: int
    owner: int
    yields: Yields
    turns_left: int


class Trade(View, frozen=True):
    capacity: int
    routes: tuple[Route, ...]
    idle_traders: tuple[int, ...]


class Standing(View, frozen=True):
    """What every civilization that has met this one knows of it."""

    player: int
    civ: str
    playing: bool
    score: int
    military: int
    cities: int
    population: int
    techs: int
    civics: int
    science: float
    culture: float
    gold_per_turn: float
    space_projects: tuple[str, ...]
    light_years: int
    light_years_per_turn: int
    capitals: int
    """How many original capitals it holds."""
    has_own_capital: bool


class Rival(View, frozen=True):
    """Each `..._until` is the last turn of something that holds now, or None.

    `gestures` and `proposals` are those that the rules allow now. `wars` names only civilizations that have been met.
    """

    standing: Standing
    at_war_since: int | None
    truce_until: int | None
    friends_until: int | None
    alliance: str | None
    """It lasts as long as the friendship."""
    we_denounce_until: int | None
    they_denounce_until: int | None
    their_borders_open_until: int | None
    our_borders_open_until: int | None
    borders_closed: bool
    our_grievances: int
    their_grievances: int
    our_mission: str | None
    their_mission: str | None
    wars: tuple[int, ...]
    gestures: tuple[Gesture, ...]
    proposals: tuple[ProposalKind, ...]
    awaiting: tuple[ProposalKind, ...]
    """Our proposals that it has yet to answer."""
    declined_on: int | None
    """The turn on which it last declined one."""


class Proposal(View, frozen=True):
    """`give` and `take` are from the sender's side."""

    sender: int
    receiver: int
    kind: ProposalKind
    give: Terms
    take: Terms
    alliance: str | None = None
    joint_war: int | None = None


class Dialogue(Proposal, frozen=True):
    """The real game's leaders also greet, warn and ask. What one `said` is answered as an offer of friendship is."""

    said: str = ""


class Deal(View, frozen=True):
    """The lasting part of one side of a deal."""

    giver: int
    taker: int
    terms: Terms
    until: int


class Blocker(View, frozen=True):
    """Something that must be decided before the turn can end. One that is `named` has the real game's `words`."""

    kind: Literal[
        "tech", "civic", "production", "policy", "captured_city", "proposal", "dedication", "congress", "named"
    ]
    city: int | None = None
    other: int | None = None
    proposal: ProposalKind | None = None
    words: str = ""
