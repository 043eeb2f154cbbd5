"""One game in one arm: the file's choices, read by the same code that reads those of `longgame play`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput, unknown
from longgame.core.external import ExternalGame
from longgame.core.game import Data
from longgame.core.release import RELEASE
from longgame.core.rulebook import Rulebook
from longgame.core.text import slug
from longgame.match import terms as asked
from longgame.match.history import History
from longgame.match.referee import open_game
from longgame.match.start import fork_terms
from longgame.match.summary import Match
from longgame.match.table import Table
from longgame.match.terms import CONNECTION_OPTIONS, WARDEN, TableOptions, Terms
from longgame.match.warding.choosing import read_wardens
from longgame.match.watcher import Watcher
from longgame.models.access import check_key_name
from longgame.models.address import Address, Credentials
from longgame.models.budget import Budget
from longgame.record.entries import FORMAT, Seating, SeatOptions, Start
from longgame.record.players import OUTSIDERS, is_bot, is_model
from longgame.record.requests import Tokens
from longgame.study.design.outline import Choice, refuse_key
from longgame.study.design.source import Place, Source
from longgame.study.plan import Fixture

_SEAT_KEYS = (*SeatOptions.__struct_fields__, WARDEN)
_EMPTY = Seating("bot", SeatOptions())


@dataclass(eq=False)
class Member:
    """A player as the file gives it. `kept` is its seating in the match that a fork starts from."""

    name: str
    typed: str = field(repr=False)
    place: Place
    choices: Sequence[Choice] = ()
    kept: Seating | None = None


@dataclass(frozen=True)
class Origin:
    """The position that a venue's matches are forks of."""

    folder: Path
    history: History
    snapshot: Data


@dataclass(frozen=True)
class Cast:
    """A member in a seat. The figures are estimates for a match, in USD at a stand-in price unless `priced`.

    `places` says which line of the file gave it each of its options.
    """

    seating: Seating
    typed: str = field(repr=False)
    digest: str
    requests: int = 0
    tokens: Tokens = field(default_factory=Tokens)
    estimate: float = 0.0
    priced: bool = True
    places: dict[str, Place] = field(default_factory=dict)


@dataclass(frozen=True)
class Billing:
    """A fixture with all that is needed to play it."""

    fixture: Fixture
    stage: "Stage"
    casts: dict[str, Cast]

    @property
    def estimate(self) -> float:
        return sum(cast.estimate for cast in self.casts.values())

    @property
    def only_bots(self) -> bool:
        return all(is_bot(cast.typed) for cast in self.casts.values())

    def start(self, budget: float) -> Start:
        return self.stage.start({role: cast.seating for role, cast in self.casts.items()}, self.fixture.seed, budget)


def digest_of(facts: object) -> str:
    return sha256(msgspec.json.encode(facts, order="sorted")).hexdigest()[:16]


def settings_of(rulebook: Rulebook) -> tuple[str, ...]:
    return *rulebook.settings.__struct_fields__, *TableOptions.__struct_fields__


class Stage:
    """`common` choices apply to every seat and `arm` to those under study. Raises `BadInput` if it cannot be set."""

    def __init__(
        self, source: Source, rulebook: Rulebook, origin: Origin | None, common: list[Choice], arm: list[Choice]
    ) -> None:
        self.rulebook, self.origin = rulebook, origin
        self._source, self._common, self._arm = source, common, arm
        self._casts: dict[tuple[str, Member, bool], Cast] = {}
        self._terms = self._read_settings([choice for choice in common + arm if choice.key in settings_of(rulebook)])
        self.settings = self._terms.settings
        seed, snapshot = (origin.history.match.start.seed, origin.snapshot) if origin else (0, None)
        self.game = open_game(rulebook, self.settings, seed, snapshot)
        for choice in common + arm:
            with source.at(*choice.place):
                self._check_key(choice)
        source.raise_mistakes()
        self.starting_point = self.game.starting_point() if isinstance(self.game, ExternalGame) else b""
        head = origin.history.end.head.decode() if origin else ""
        head += sha256(self.starting_point).hexdigest() if self.starting_point else ""
        self.digest = digest_of([rulebook.name, rulebook.version, self.settings, self._terms.anonymous, head])

    def start(self, seats: dict[str, Seating], seed: int, budget: float) -> Start:
        game, rules = self.rulebook.name, self.rulebook.version
        setup = RELEASE, self.settings, seats, self._terms.anonymous, budget
        return Start(*setup, FORMAT, game, rules, seed, external=self.game.external)

    def cast(self, role: str, member: Member, is_subject: bool) -> Cast:
        """Mistakes are noted in the source, and what comes back is then of no use."""
        key = role, member, is_subject
        if key not in self._casts:
            self._casts[key] = Cast(_EMPTY, "bot", "")
            with self._source.at(*member.place):
                seating, places = self._seat(role, member, is_subject)
                self._casts[key] = replace(self._priced(role, member, seating), places=places)
        return self._casts[key]

    # Settings

    def _read_settings(self, choices: list[Choice]) -> Terms:
        """Settings are read together, since a scenario fills in those left out. Singly they show which is wrong."""
        try:
            return self._settle(choices)
        except BadInput as together:
            for choice in choices:
                with self._source.at(*choice.place):
                    self._settle([choice])
            self._source.raise_mistakes()
            raise BadInput(f"{self._source.describe(choices[-1].place if choices else ())}: {together}") from None

    def _settle(self, choices: list[Choice]) -> Terms:
        values = {choice.key: choice.value for choice in choices}
        if self.origin:
            return fork_terms(self.rulebook, self.origin.history.match.setup, values)
        terms = Terms({})
        asked.read_settings(self.rulebook, values, terms)
        return terms

    def _check_key(self, choice: Choice) -> None:
        known = (*settings_of(self.rulebook), *_SEAT_KEYS)
        if choice.key in known:
            return
        role, dot, _ = choice.key.partition(".")
        if not (dot or isinstance(choice.value, dict)):
            raise BadInput(refuse_key(f"setting of {self.rulebook.name}", choice.key, known))
        if role not in self.game.roles:
            raise BadInput(unknown("role", role, self.game.roles))

    # Seats

    def _seat(self, role: str, member: Member, is_subject: bool) -> tuple[Seating, dict[str, Place]]:
        places = {}
        terms = Terms({}, seats={role: member.kept} if member.kept else {})
        asked.read_seats(self.rulebook, [role], {role: member.typed}, terms)
        player = terms.seats[role].player
        if player in OUTSIDERS:
            raise BadInput(f"A study runs unattended, so it cannot seat {player}. An agent program is cmd:COMMAND.")
        for choice in (*self._common, *member.choices, *(self._arm if is_subject else ())):
            with self._source.at(*choice.place):
                is_own = choice in member.choices
                for name, value in _options_in(choice, role, is_own).items():
                    if name not in _SEAT_KEYS:
                        raise BadInput(refuse_key("seat option", name, _SEAT_KEYS))
                    if name == "key":
                        check_key_name(str(value))  # The file's lines go into the record, whether or not they apply.
                    places[name] = choice.place
                    if name in (WARDEN, "playbook") and value is False:
                        value = "none"
                    if name == WARDEN:
                        # With no role it is for the players under study, so that the field stays what it is.
                        if is_subject or is_own or choice.key != WARDEN:
                            read_wardens(self.rulebook, self.game, {WARDEN: value}, terms)
                    elif is_own and not asked.applies(name, player):
                        raise BadInput(f"{name} has no effect on {player}.")
                    else:
                        asked.read_seat_options({name: value}, terms)
        return terms.seats[role], places

    def _priced(self, role: str, member: Member, seating: Seating) -> Cast:
        """It needs no key and asks no server."""
        options = {k: v for k, v in msgspec.to_builtins(seating.options).items() if k not in CONNECTION_OPTIONS}
        if seating.warden:
            options[WARDEN] = seating.warden.hash, seating.warden.mode
        if is_bot(seating.player):
            return Cast(seating, seating.player, digest_of([seating.player, options]))
        workload, left = self.game.workload(), 1 - self.game.progress
        requests = round(workload.calls * left)
        if not is_model(seating.player):
            return Cast(seating, seating.player, digest_of([seating.player, options]), requests)
        from longgame.players.model.player import ModelPlayer

        seats = dict.fromkeys(self.game.roles, _EMPTY) | {role: seating}
        table = Table(self.rulebook, self.game, History.blank(Match(Path(), self.start(seats, 0, 0))), Watcher())
        address = replace(Address.parse(seating.player), credentials=Credentials(key="unused"))
        player = ModelPlayer(table.seats[role], address, seating.options, Budget(0))
        each = player.typical_request(workload)
        tokens = Tokens(each.input * requests, output=each.output * requests)
        # A server may move, as it may in the middle of a match.
        digest = digest_of([address.provider.name, address.model, options])
        return Cast(
            seating,
            member.typed.strip(),
            digest,
            requests,
            tokens,
            player.estimate(workload) * left,
            player.client.priced,
        )


def _options_in(choice: Choice, role: str, is_own: bool) -> Data:
    """What a choice says of one seat: `NAME`, or `ROLE.NAME` in either of TOML's spellings."""
    if is_own or choice.key in _SEAT_KEYS:
        return {choice.key: choice.value}
    if choice.key == role and isinstance(choice.value, dict):
        return {slug(name): value for name, value in choice.value.items()}
    owner, _, name = choice.key.partition(".")
    return {name: choice.value} if owner == role else {}
