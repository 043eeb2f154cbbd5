"""All that a civilization can do. Units and cities are named by their ids, players by number, tiles by place."""

from typing import Literal

from msgspec import Struct

Stance = Literal["fortify", "skip", "heal", "alert", "sleep"]
Focus = Literal["default", "food", "production", "gold", "science", "culture", "faith"]
Currency = Literal["gold", "faith"]
Fate = Literal["keep", "reject", "raze", "liberate_founder", "liberate_previous"]
Work = Literal["repair", "remove_improvement", "remove_feature", "build_route"]
War = Literal[
    "surprise_war",
    "formal_war",
    "holy_war",
    "liberation_war",
    "reconquest_war",
    "protectorate_war",
    "colonial_war",
    "territorial_war",
]
Gesture = Literal["delegation", "embassy", "denounce", War]
ProposalKind = Literal["friendship", "alliance", "peace", "deal"]


class Command(Struct, frozen=True):
    pass


class UnitCommand(Command, frozen=True):
    """Any of these replaces the unit's standing order."""

    unit: int


class CityCommand(Command, frozen=True):
    city: int


class Move(UnitCommand, frozen=True):
    """Go there, over as many turns as it takes. An aircraft moves its base to another city."""

    to: int


class Attack(UnitCommand, frozen=True):
    """Attack a visible unit or city now. A melee unit first walks up to it, if it can do both this turn."""

    target: int


class Hold(UnitCommand, frozen=True):
    """`skip` is for this turn. `heal` lasts until healed, `alert` until an enemy is near, the others until changed."""

    stance: Stance


class Automate(UnitCommand, frozen=True):
    """A builder improves the best tiles by itself, and any other unit explores."""


class FoundCity(UnitCommand, frozen=True):
    """Here or, as a standing order, on arriving `at` a place."""

    at: int | None = None


class Improve(UnitCommand, frozen=True):
    """Here or, as a standing order, on arriving `at` a place. `what` is an improvement's id, or a `Work`."""

    what: str
    at: int | None = None


class Pillage(UnitCommand, frozen=True):
    pass


class Disband(UnitCommand, frozen=True):
    pass


class Upgrade(UnitCommand, frozen=True):
    pass


class Promote(UnitCommand, frozen=True):
    promotion: str


class StartRoute(UnitCommand, frozen=True):
    to: int


class MoveTrader(UnitCommand, frozen=True):
    """To another of the civilization's cities, which takes its turn."""

    to: int


class Preach(UnitCommand, frozen=True):
    """In the city beside it, or the one `at` a place, to which it walks. It goes on until the city is won over."""

    at: int | None = None


class Evangelize(UnitCommand, frozen=True):
    """Spend an apostle on a belief."""

    belief: str


class Activate(UnitCommand, frozen=True):
    """Use a great person in the city whose land it stands on, or on arriving `at` a place."""

    at: int | None = None


class Perform(UnitCommand, frozen=True):
    """A concert in the rival's city beside it, or the one `at` a place, to which it walks."""

    at: int | None = None


class Sacrifice(UnitCommand, frozen=True):
    """Spend a builder on the project of the city whose land it stands on."""


class SendSpy(UnitCommand, frozen=True):
    """To a known city, if it is not there already, and there begin the mission, if one is given."""

    to: int
    mission: str | None = None


class Deliver(UnitCommand, frozen=True):
    """A nuclear weapon, by bomber or submarine."""

    target: int
    weapon: str


class Produce(CityCommand, frozen=True):
    """Put an item first in the queue, in place of the one there, or with `queue` last. Progress on any item is kept.

    A district or a wonder needs a place. With `clear`, everything else leaves the queue.
    """

    item: str
    at: int | None = None
    queue: bool = False
    clear: bool = False


class Purchase(CityCommand, frozen=True):
    item: str
    currency: Currency = "gold"


class BuyTile(CityCommand, frozen=True):
    at: int


class SetFocus(CityCommand, frozen=True):
    focus: Focus


class Strike(CityCommand, frozen=True):
    target: int


class Launch(CityCommand, frozen=True):
    """A nuclear weapon, from the city's silo."""

    target: int
    weapon: str


class AssignGovernor(CityCommand, frozen=True):
    governor: str


class DecideFate(CityCommand, frozen=True):
    fate: Fate


class Study(Command, frozen=True):
    """Research a technology or civic, and first whatever it needs: at once or, with `queue`, after what is planned."""

    subject: str
    queue: bool = False


class SetPolicies(Command, frozen=True):
    """By slot number. None clears a slot, and slots that are not named stay as they are."""

    cards: dict[int, str | None]


class ChangeGovernment(Command, frozen=True):
    government: str


class ChoosePantheon(Command, frozen=True):
    belief: str


class FoundReligion(Command, frozen=True):
    religion: str
    follower_belief: str
    founder_belief: str


class Recruit(Command, frozen=True):
    """A great person, for points or, with a `currency`, for whatever points there are and a price."""

    person: str
    currency: Currency | None = None


class PassOver(Command, frozen=True):
    person: str


class AppointGovernor(Command, frozen=True):
    governor: str


class PromoteGovernor(Command, frozen=True):
    governor: str
    promotion: str


class Dedicate(Command, frozen=True):
    dedication: str


class SendEnvoy(Command, frozen=True):
    other: int


class Vote(Struct, frozen=True):
    """Option 1 is A and 2 is B. `target` is a player, or the index of one of the resolution's choices."""

    resolution: str
    option: int
    target: int
    votes: int = 1


class QueueVotes(Command, frozen=True):
    """In place of any queued before. At the session each is cut to what the favor left will pay for."""

    ballot: tuple[Vote, ...]


class MakeGesture(Command, frozen=True):
    """Something that needs no one's consent."""

    other: int
    gesture: Gesture


class Terms(Struct, frozen=True, omit_defaults=True):
    """One side of a deal. A luxury is lent, and a strategic resource is handed over as one lot."""

    gold: int = 0
    gold_per_turn: int = 0
    resources: tuple[str, ...] = ()
    open_borders: bool = False
    favor: int = 0
    others: tuple[str, ...] = ()
    """What else the real game's leaders put in a deal, in words."""


class Propose(Command, frozen=True):
    """The other side answers in its own turn. It replaces an unanswered proposal of the same kind.

    An alliance names its kind. A deal may bind both sides to a `joint_war` on a third. A city-state answers at once.
    """

    other: int
    kind: ProposalKind
    give: Terms = Terms()
    take: Terms = Terms()
    alliance: str | None = None
    joint_war: int | None = None


class Answer(Command, frozen=True):
    other: int
    kind: ProposalKind
    accept: bool


class SendMessage(Command, frozen=True):
    other: int
    text: str


class Concede(Command, frozen=True):
    """Leave the game, as a loss. It ends the turn."""


class EndTurn(Command, frozen=True):
    """Refused while there are blockers, unless `regardless`: proposals then lapse, and captured cities are kept."""

    regardless: bool = False
