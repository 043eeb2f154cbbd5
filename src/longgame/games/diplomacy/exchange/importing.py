"""Reads a saved game into the calls that enter it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from longgame.core.errors import BadInput
from longgame.core.nesting import TOO_DEEP, is_too_deep
from longgame.core.rulebook import Script
from longgame.core.text import clip, quote
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import FIRST_YEAR, power_named
from longgame.games.diplomacy.engine.legal import WAIVE
from longgame.games.diplomacy.engine.phases import Season, Step, phase_named
from longgame.games.diplomacy.exchange.archive import EnterPhase, SavedLetter
from longgame.games.diplomacy.exchange.minds import Minds
from longgame.games.diplomacy.exchange.saved import (
    BROADCAST,
    FORMAT,
    Agent,
    Config,
    MessageExtras,
    PhaseExtras,
    SavedGame,
    SavedPhase,
)
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.settings import MOST_ROUNDS, MOST_YEARS, DiplomacySettings
from longgame.games.diplomacy.tools import ALL

_ONLOOKERS = {"SYSTEM", "OBSERVER", "OMNISCIENT"}
"""Those who send and receive messages in the `diplomacy` package without being powers."""


def read_saved_game(content: bytes) -> Script | None:
    game = _decode(content)
    if game is None:
        return None
    if game.map.lower() != "standard":
        raise BadInput(f"The saved game is on the map {quote(clip(game.map, 40))}. Only the standard map is played.")
    boards = _boards(game)
    minds = _minds(game, boards)
    calls = []
    for index, (phase, board) in enumerate(zip(game.phases, boards, strict=True)):
        with _at(index, phase):
            calls.append(_call(phase))
        calls[-1].jottings = minds.jottings.get(board.name, {})
    settings = _settings(game, boards)
    return Script(FORMAT, settings, minds.players, _chained(game, calls, boards, settings))


def _decode(content: bytes) -> SavedGame | None:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        if b'"phases"' not in content:
            return None
        if isinstance(error, RecursionError):
            raise BadInput(f"The saved game is {TOO_DEEP}.") from None
        hint = " If it holds a game on each line, import one at a time." if "Extra data" in str(error) else ""
        raise BadInput(f"The saved game is not valid JSON. {error}.{hint}") from None
    if not isinstance(data, dict) or "phases" not in data:
        return None
    if is_too_deep(data):
        raise BadInput(f"The saved game is {TOO_DEEP}.")
    try:
        return msgspec.convert(data, SavedGame, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"The saved game is malformed. {str(error).replace('`$.', '`')}.") from None


@contextmanager
def _at(index: int, phase: SavedPhase) -> Iterator[None]:
    try:
        yield
    except (BadInput, UnicodeError) as error:
        raise BadInput(f"The saved game is broken at phases[{index}], {quote(clip(phase.name, 20))}. {error}") from None


def _boards(game: SavedGame) -> list[Board]:
    boards: list[Board] = []
    for index, phase in enumerate(game.phases):
        with _at(index, phase):
            for part in ("units", "centers"):
                if phase.state.get(part) is None:
                    raise BadInput(f"Its state has no `{part}`.")
            board = Board.from_dict({"name": phase.name} | phase.state)
            if board.phase != phase_named(phase.name):
                raise BadInput(f"Its state is that of {board.name}.")
            if boards and _date(board) <= _date(boards[-1]):
                raise BadInput(f"It cannot come after {boards[-1].name}.")
            if not boards and board.is_over:
                raise BadInput("No phase comes before it.")
            if not board.is_over and not 0 <= board.phase.year - FIRST_YEAR < MOST_YEARS:
                raise BadInput(f"The years run from {FIRST_YEAR} to {FIRST_YEAR + MOST_YEARS - 1}.")
        boards.append(board)
    return boards


def _date(board: Board) -> tuple[bool, int, int, int]:
    phase = board.phase
    return board.is_over, phase.year, list(Season).index(phase.season), list(Step).index(phase.step)


def _minds(game: SavedGame, boards: list[Board]) -> Minds:
    minds = Minds()
    names = [(boards[-2] if board.is_over else board).name for board in boards]
    for index, phase in enumerate(game.phases):
        with _at(index, phase):
            stances = phase.agent_relationships or {}
            minds.read(names[index], {power: Agent(relationships=stances[power]) for power in stances})
            minds.read(names[index], phase.state_agents or {})
    if game.final_agent_states and not any(phase.state_agents for phase in game.phases):
        try:
            # The last phase is unplayed, so the final states are those that it begins with.
            minds.read(names[max(0, len(names) - 2)], game.final_agent_states)
        except BadInput as error:
            raise BadInput(f"The saved game is broken at final_agent_states. {error}") from None
    return minds


def _call(phase: SavedPhase) -> EnterPhase:
    extras = phase.longgame or PhaseExtras()
    call = EnterPhase(votes=[power_named(name) for name in extras.votes])
    waivers = {name: [WAIVE] * count for name, count in extras.waived.items()}
    for orders in (phase.orders or {}, waivers, extras.unplayed):
        for name, given in orders.items():
            call.orders.setdefault(power_named(name), []).extend(given or ())

    messages = phase.messages or []
    if extras.messages and len(extras.messages) != len(messages):
        raise BadInput("Its `messages` and `longgame.messages` differ in length.")
    paired = list(zip(messages, extras.messages or [MessageExtras()] * len(messages), strict=True))
    if all(message.time_sent is not None for message in messages):
        paired.sort(key=lambda pair: pair[0].time_sent or 0)
    for message, extra in paired:
        sender, recipient = message.sender.strip().upper(), message.recipient.strip().upper()
        if _ONLOOKERS & {sender, recipient}:
            call.remarks.append(
                f"The saved game has a message from {quote(sender)} to {quote(recipient)}: {quote(message.message)}"
            )
            continue
        try:
            to = ALL if recipient in (BROADCAST, ALL.upper()) else power_named(recipient)
            call.letters.append(SavedLetter(power_named(sender), to, message.message, extra.round, extra.promises))
        except BadInput as error:
            raise BadInput(f"In messages[{messages.index(message)}]: {error}") from None
    return call


def _settings(game: SavedGame, boards: list[Board]) -> DiplomacySettings:
    """Those of the file where it gives any, and otherwise ones under which a fork can be played at every phase."""
    start = None if boards[0] == Board() else Layout.of(boards[0])
    years = [board.phase.year - FIRST_YEAR + 1 for board in boards if not board.is_over]
    played = years[-1] if boards[-1].is_over else years[max(0, len(years) - 2)]
    if ours := game.longgame:
        return DiplomacySettings(years=max(ours.years, played), rounds=ours.rounds, draws=ours.draws, start=start)
    defaults = DiplomacySettings()
    config = next((phase.config for phase in reversed(game.phases) if phase.config), Config())
    limit = (config.max_year or 0) - FIRST_YEAR + 1
    rounds = config.num_negotiation_rounds
    if rounds is None or not 0 <= rounds <= MOST_ROUNDS:
        rounds = defaults.rounds if any(phase.messages for phase in game.phases) else 0
    years_set = limit if played <= limit <= MOST_YEARS else max(defaults.years, years[-1])
    return DiplomacySettings(years=years_set, rounds=rounds, start=start)


def _chained(
    game: SavedGame, calls: list[EnterPhase], boards: list[Board], settings: DiplomacySettings
) -> list[EnterPhase]:
    """Give each phase the position that follows it, and the last one the game's ending if it has one."""
    for call, following in zip(calls, boards[1:], strict=False):
        call.following = Layout.of(following)
    final = boards[-1]
    if not final.is_over:
        if final.phase.year > settings.last_year or (game.longgame and game.longgame.ending):
            calls[-1].ending = "year_limit"
        return calls

    # What was said after the end stays with the last phase that was played.
    afterword = calls.pop()
    last = calls[-1]
    last.letters += afterword.letters
    last.remarks += afterword.remarks
    last.ending = "solo" if final.winner else "draw"
    if not (final.winner or game.phases[-2].results) and _pieces(boards[-2]) == _pieces(final):
        last.following = None  # The draw came before the orders were played.
    return calls


def _pieces(board: Board) -> tuple[object, ...]:
    return board.units, board.occupiers, board.centers
