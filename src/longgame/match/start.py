"""The three ways into a match: `play` a new one, `resume` a paused one, `fork` an old one."""

import secrets
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.release import RELEASE
from longgame.core.rulebook import Rulebook
from longgame.games import find_game
from longgame.match import terms as asked
from longgame.match.history import History, history_at, read_history
from longgame.match.press.hiring import hire, split_choices
from longgame.match.referee import open_game, rulebook_to_replay
from longgame.match.seating import Guests
from longgame.match.sitting import Sitting
from longgame.match.summary import Match
from longgame.match.table import Table
from longgame.match.terms import Choices, Seats, Terms
from longgame.match.warding.choosing import Wardens, read_wardens, with_wardens
from longgame.match.watcher import Watcher
from longgame.models.address import Address
from longgame.players.command import read_command
from longgame.record.entries import FORMAT, Fork, Resume, Seating, Setup, Snapshot, Start
from longgame.record.players import is_command, is_model
from longgame.record.reading import match_folder
from longgame.record.writing import RecordWriter, refuse_to_overwrite

MATCHES = Path("matches")


def play(
    game: str,
    seats: Seats = (),
    *,
    seed: int | None = None,
    settings: Choices | None = None,
    budget: float | None = None,
    warden: Wardens = None,
    commentator: str | None = None,
    out: str | Path | None = None,
    watcher: Watcher | None = None,
    guests: Guests | None = None,
) -> Match:
    """Play a new match until it ends or pauses. The arguments are those of `longgame play`.

    Raises `BadInput`, before anything is written or spent, if the match cannot be played as asked.
    """
    settings, its_options = split_choices(with_wardens(settings, warden))
    table, terms = lay_table(game, seats, seed, settings, budget, out, watcher or Watcher())
    hire(commentator, its_options, terms)
    table.match.start.commentator = terms.commentator
    refuse_to_overwrite(table.match.path)
    return Sitting.first(table).play(terms.players, guests)


def lay_table(
    game: str,
    seats: Seats,
    seed: int | None,
    settings: Choices,
    budget: float | None,
    out: str | Path | None,
    watcher: Watcher,
) -> tuple[Table, Terms]:
    """A new match as `play` would start it, with nothing written yet."""
    rulebook = find_game(game)
    terms = Terms({})
    asked.read_settings(rulebook, settings, terms)
    seed = asked.choose_seed(seed)
    position = open_game(rulebook, terms.settings, seed)
    asked.read_seats(rulebook, position.roles, seats, terms)
    asked.read_seat_options(settings, terms)
    read_wardens(rulebook, position, settings, terms)
    setup = _setup(terms, asked.choose_budget(budget))
    start = Start(
        **setup, format=FORMAT, game=rulebook.name, rules=rulebook.version, seed=seed, external=position.external
    )
    folder = user_path(out) if out else unused_folder(MATCHES, rulebook.name)
    return Table(rulebook, position, History.blank(Match(folder, start)), watcher), terms


def resume(
    match: str | Path,
    *,
    budget: float | None = None,
    seats: Seats = (),
    settings: Choices | None = None,
    commentator: str | None = None,
    watcher: Watcher | None = None,
    guests: Guests | None = None,
) -> Match:
    """Go on with a match from where it stopped. A finished match is returned as it is.

    `seats` gives a model's address again, if it has moved or has credentials in it.
    """
    folder = match_folder(user_path(match))
    with closing(RecordWriter(folder)) as writer:
        writer.mend_opening()
        history = read_history(folder)
        if history.match.status == "finished":
            return history.match
        if history.match.imported:
            way_on = (
                "Another program ran it, so it cannot go on." if history.match.start.external else "Fork it to play on."
            )
            raise BadInput(f"{folder} is an imported game, whose players are not here. {way_on}")
        terms = _terms_of(history.match.setup)
        _readdress(seats, terms)
        settings, its_options = split_choices(settings)
        hire(commentator, its_options, terms)
        for key in settings:
            if not asked.is_connection_option(key):
                allowed = ", ".join(asked.CONNECTION_OPTIONS)
                raise BadInput(f"{key} cannot change in the middle of a match; {allowed} can. Fork it instead.")
        asked.read_seat_options(settings, terms)

        entry = Resume(**_setup(terms, asked.choose_budget(budget, history.match.setup.budget)))
        return Sitting.resumed(writer, history, entry, watcher or Watcher()).play(terms.players, guests)


def fork(
    match: str | Path,
    at: int | str,
    seats: Seats = (),
    *,
    out: str | Path,
    settings: Choices | None = None,
    budget: float | None = None,
    warden: Wardens = None,
    commentator: str | None = None,
    watcher: Watcher | None = None,
) -> Match:
    """Copy a match up to the start of a turn, given by number or name, and play on. The original is only read."""
    parent, folder = match_folder(user_path(match)), user_path(out)
    refuse_to_overwrite(folder)
    history = history_at(parent, str(at))
    start = history.match.start
    rulebook = rulebook_to_replay(start)
    snapshot = history.restore_game(rulebook).snapshot()

    settings, its_options = split_choices(with_wardens(settings, warden))
    terms = fork_terms(rulebook, history.match.setup, settings)
    hire(commentator, its_options, terms)
    if history.match.imported:
        terms.seats = {}  # Those who played an imported game cannot be seated again.
    position = open_game(rulebook, terms.settings, start.seed, snapshot)
    asked.read_seats(rulebook, position.roles, seats, terms)
    asked.read_seat_options(settings, terms)
    read_wardens(rulebook, position, settings, terms)

    entry = Fork(**_setup(terms, asked.choose_budget(budget)), parent=parent.resolve().name, turn=position.turn)
    history.recall(entry)
    table = Table(rulebook, position, history, watcher or Watcher())
    history.match.path = folder  # Only now, since the table's wardens read the past from the original.
    opening = [entry, Snapshot(position.snapshot())]
    return Sitting(table, lambda writer: writer.branch(parent, history.end, opening)).play(terms.players)


def fork_terms(rulebook: Rulebook, before: Setup, choices: Choices) -> Terms:
    """The original's terms, with those of the game's settings changed that may change in play."""
    terms = _terms_of(before)
    asked.read_settings(rulebook, choices, terms)
    for key, value in terms.settings.items():
        if value != before.settings[key] and key not in rulebook.settings.adjustable:
            raise BadInput(f"{key} cannot change in the middle of a game.")
    return terms


def unused_folder(parent: Path, name: str) -> Path:
    """The random part keeps apart matches that start in the same second, before either has made its folder."""
    return parent / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"


def _setup(terms: Terms, budget: float) -> dict[str, Any]:
    return {
        "release": RELEASE,
        "settings": terms.settings,
        "seats": terms.seats,
        "anonymous": terms.anonymous,
        "budget": budget,
        "commentator": terms.commentator,
    }


def _terms_of(setup: Setup) -> Terms:
    return Terms(dict(setup.settings), setup.anonymous, dict(setup.seats), setup.commentator)


def _readdress(seats: Seats, terms: Terms) -> None:
    roles = [role for role, seating in terms.seats.items() if asked.is_named_again(seating.player)]
    for role, typed in asked.assign_roles(roles, seats).items():
        seating = terms.seats[role]
        if is_command(typed) and read_command(typed) == seating.player:
            terms.players[role] = seating.player
            continue
        address = Address.parse(typed) if is_model(typed) and is_model(seating.player) else None
        if address is None or address.model != Address.parse(seating.player).model:
            raise BadInput(f"{role} is played by {seating.player}. To seat another player, fork the match.")
        terms.players[role] = typed
        terms.seats[role] = Seating(str(address), seating.options, address.had_credentials, seating.warden)
