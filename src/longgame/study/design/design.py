"""Reads a study's file into its plan, and the terms of each match in it."""

import re
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from longgame.core.errors import BadInput, unknown
from longgame.core.paths import user_path
from longgame.core.rulebook import Rulebook
from longgame.core.text import series, slug
from longgame.games import find_game
from longgame.match import terms as asked
from longgame.match.history import history_at
from longgame.match.referee import rulebook_to_replay
from longgame.models.address import Address
from longgame.record.players import is_model
from longgame.record.reading import match_folder
from longgame.study.design.company import Company
from longgame.study.design.outline import MOST_MATCHES, Choice, Heading, Item, Limit, read_outline
from longgame.study.design.primary import read_primary
from longgame.study.design.schedule import block_seed, seat_block
from longgame.study.design.servers import check_servers
from longgame.study.design.source import Source
from longgame.study.design.stage import Billing, Member, Origin, Stage, digest_of, settings_of
from longgame.study.plan import Arm, Fixture, ForkPoint, Plan, Venue

_OF_ONE_MODEL = ("key", "price", "window")


@dataclass(frozen=True)
class Design:
    """`billings` are by fixture, in the order of play. `home` is the file's folder, where its paths start."""

    plan: Plan
    billings: dict[str, Billing]
    heading: Heading
    limits: dict[str, Limit]
    home: Path


@dataclass
class _Ground:
    """A venue as it is being read."""

    name: str
    item: Item
    rulebook: Rulebook
    roles: Choice | None
    origin: Origin | None = None
    fork: ForkPoint | None = None


def read_design(path: Path, seed: int | None = None) -> Design:
    """`seed` is that of an earlier run, and stands if the file gives none. Raises `BadInput`."""
    source = Source(path)
    home = path.resolve().parent
    with chdir(home):
        return _Designer(source, seed).design(home)


class _Designer:
    def __init__(self, source: Source, seed: int | None) -> None:
        self._source = source
        self._outline = outline = read_outline(source)
        self._heading = heading = outline.heading
        self._seed = asked.choose_seed(seed if heading.seed is None else heading.seed)
        self._company = Company(source)
        self._grounds = [ground for item in outline.games for ground in self._read_game(item)]
        self._arms = outline.arms or [Item("main", ())]
        self._players = self._read_players()
        self._field = self._company.read(outline.field)
        self._check_names()
        source.raise_mistakes()

    def design(self, home: Path) -> Design:
        seeds = self._heading.seeds
        seeds = seeds if isinstance(seeds, list) else [block_seed(self._seed, block) for block in range(1, seeds + 1)]
        stages = {(ground.name, arm.name): self._set(ground, arm) for ground in self._grounds for arm in self._arms}
        for ground in self._grounds:
            self._check_seats(ground, [stages[ground.name, arm.name] for arm in self._arms])
        billings: list[Billing] = []
        for block, seed in enumerate(seeds, 1):
            for ground in self._grounds:
                by_arm = [self._bill(ground, arm, stages[ground.name, arm.name], block, seed) for arm in self._arms]
                matches = [billing for one_arm in by_arm for billing in one_arm]
                billings += sorted(matches, key=lambda billing: billing.fixture.pairing)
            self._source.raise_mistakes()
            if (count := len(billings) // block * len(seeds)) > MOST_MATCHES:
                self._source.note(("seeds",), f"That makes {count:,} matches, and the limit is {MOST_MATCHES:,}.")
                self._source.raise_mistakes()
        first_block = [billing for billing in billings if billing.fixture.block == 1]
        primary = read_primary(self._source, self._outline.primary, [arm.name for arm in self._arms], first_block)
        limits = self._read_limits(billings)
        check_servers(self._source, billings)
        self._source.raise_mistakes()
        plan = Plan(
            name=self._heading.name or self._source.path.stem,
            seed=self._seed,
            schedule=self._heading.schedule,
            venues={g.name: Venue(g.rulebook.name, g.rulebook.version, self._values(g), g.fork) for g in self._grounds},
            entrants=self._company.entrants,
            arms={arm.name: Arm({choice.key: choice.value for choice in arm.choices}) for arm in self._arms},
            fixtures=[billing.fixture for billing in billings],
            primary=primary,
        )
        return Design(plan, {billing.fixture.id: billing for billing in billings}, self._heading, limits, home)

    # Games, players and arms

    def _read_game(self, item: Item) -> Iterator[_Ground]:
        game, fork, at = item.take("game"), item.take("fork"), item.take("at")
        roles = item.take("roles") or (
            Choice("roles", self._heading.roles, ("roles",)) if self._heading.roles else None
        )
        with self._source.at(*(fork or game or item).place):
            if fork and at:
                yield self._read_fork(item, str(fork.value), str(at.value), roles)
            elif fork or at:
                raise BadInput('A position needs both fork = "MATCH" and at = TURN.')
            else:
                rulebook = find_game(str(game.value) if game else item.name)
                scenario = next((Path(str(c.value)).stem for c in item.choices if c.key == "scenario"), "")
                yield _Ground(item.name or scenario or rulebook.name, item, rulebook, roles)

    def _read_fork(self, item: Item, match: str, at: str, roles: Choice | None) -> _Ground:
        folder = match_folder(user_path(match)).resolve()
        history = history_at(folder, at)
        rulebook = rulebook_to_replay(history.match.start)
        origin = Origin(folder, history, history.restore_game(rulebook).snapshot())
        point = ForkPoint(folder.name, at, history.end.head.decode())
        return _Ground(item.name or f"{folder.name}-{at}", item, rulebook, roles, origin, point)

    def _read_players(self) -> dict[str, list[Member]]:
        """By arm, since an arm may put in its own."""
        named, players = self._company.read(self._outline.players), {}
        for arm in self._arms:
            player = arm.take("player") or arm.take("model")
            with self._source.at(*(player or arm).place):
                if player and len(named) > 1:
                    raise BadInput("An arm can name its player only in a study with one player under study, or none.")
                if not (player or self._outline.players):
                    raise BadInput('Name the players under study, as in players = ["bot:random", "PROVIDER:MODEL"].')
                options = _handed_on(named[0], player) if named and player else []
                players[arm.name] = [self._company.enrol(player, "", options)] if player else named
        return players

    def _check_names(self) -> None:
        """They become parts of folders' names."""
        games = [Item(ground.name, ground.item.place) for ground in self._grounds]
        for what, items in [("game", games), ("arm", self._arms)]:
            for number, item in enumerate(items):
                if not _stem(item.name):
                    self._source.note(item.place, f"Give the {what} a name of letters or digits: [{what}s.NAME].")
                elif any(_stem(other.name) == _stem(item.name) for other in items[:number]):
                    self._source.note(item.place, f"Give this {what} a name of its own: [{what}s.NAME].")

    def _common(self, ground: _Ground) -> list[Choice]:
        """A line under [settings] that is for another of the study's games is left to that game."""
        elsewhere = {key for other in self._grounds for key in settings_of(other.rulebook)}
        elsewhere -= set(settings_of(ground.rulebook))
        return [choice for choice in self._outline.settings if choice.key not in elsewhere] + ground.item.choices

    def _values(self, ground: _Ground) -> dict[str, object]:
        return {choice.key: choice.value for choice in self._common(ground)}

    def _set(self, ground: _Ground, arm: Item) -> Stage:
        return Stage(self._source, ground.rulebook, ground.origin, self._common(ground), arm.choices)

    # Matches

    def _bill(self, ground: _Ground, arm: Item, stage: Stage, block: int, seed: int) -> Iterator[Billing]:
        roles, players, schedule = stage.game.roles, self._players[arm.name], self._heading.schedule
        open_roles = self._open_roles(ground, stage, len(players))
        game_seed = stage.game.seed if ground.origin else seed
        for lineup, rotation, subjects, others in seat_block(
            schedule, roles, open_roles, len(players), len(self._field) or 1, seed
        ):
            members = {
                role: players[subjects[role]] if role in subjects else self._other(ground, role, others[role])
                for role in roles
            }
            casts = {role: stage.cast(role, member, role in subjects) for role, member in members.items()}
            # Against a field, a player's matches keep their names when other players come and go.
            who = _tag(players[lineup - 1].name, players[: lineup - 1]) if schedule == "field" else lineup
            name = f"{block:03}-{_stem(ground.name)}-{_stem(arm.name)}-{who}-{rotation}"
            seats = {role: member.name for role, member in members.items()}
            terms = digest_of([stage.digest, [cast.digest for cast in casts.values()]])
            studied = tuple(role for role in roles if role in subjects)
            fixture = Fixture(name, ground.name, arm.name, block, game_seed, lineup, rotation, seats, studied, terms)
            yield Billing(fixture, stage, casts)

    def _open_roles(self, ground: _Ground, stage: Stage, players: int) -> list[str]:
        roles = [role for role in stage.game.roles if not stage.game.is_out(role)]
        if ground.roles:
            given = ground.roles.value
            wanted = list(dict.fromkeys(slug(str(role)) for role in (given if isinstance(given, list) else [given])))
            for role in wanted or [""]:
                if role not in roles:
                    self._source.note(ground.roles.place, unknown("role", role, roles))
            roles = wanted
        if self._heading.schedule == "fixed" and players > len(roles):
            self._source.note(("players",), f"There are {players} players for the seats of {series(roles)}.")
        self._source.raise_mistakes()
        return roles

    def _check_seats(self, ground: _Ground, stages: list[Stage]) -> None:
        if len({tuple(self._open_roles(ground, stage, 0)) for stage in stages}) > 1:
            self._source.note(
                ("arms",), "The arms have different seats. Name those that they share, with roles = [...]."
            )

    def _other(self, ground: _Ground, role: str, number: int) -> Member:
        if self._field:
            return self._field[number]
        original = ground.origin.history.match if ground.origin else None
        seating = original.setup.seats[role] if original and not original.imported else None
        return self._company.stand_in(role, seating, ground.item.place)

    def _read_limits(self, billings: list[Billing]) -> dict[str, Limit]:
        players = {cast.seating.player for billing in billings for cast in billing.casts.values()}
        servers = sorted({Address.parse(player).server for player in players if is_model(player)})
        limits = {}
        for name, limit in self._outline.limits.items():
            with self._source.at("limits", name):
                server = Address.parse(f"any@{name}" if "://" in name else f"{name}:any").server
                if servers and server not in servers:
                    raise BadInput(f"No player is served by {server}. The players' servers are {series(servers)}.")
                limits[server] = limit
        return limits


def _handed_on(member: Member, player: Choice) -> list[Choice]:
    """The options that an arm's player takes over from the one that it replaces."""
    return [choice for choice in member.choices if player.value == member.typed or choice.key not in _OF_ONE_MODEL]


def _stem(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")[:24]


def _tag(name: str, earlier: list[Member]) -> str:
    """A short name, with a mark if the whole does not fit or the player is listed more than once."""
    twins = sum(member.name == name for member in earlier)
    return _stem(name) if _stem(name) == name and not twins else f"{_stem(name)[:16]}_{digest_of([name, twins])[:6]}"
