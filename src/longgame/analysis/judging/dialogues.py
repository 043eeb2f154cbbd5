"""Reads messages that their senders labelled as true or false, in the format of Peskov et al. (ACL 2020)."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from longgame.analysis.judging.reading import read_lines
from longgame.core.errors import BadInput
from longgame.core.questions import Passage
from longgame.core.text import slug

_SEASONS = ("spring", "fall", "winter")
_SPLITS = {"train": {1, 2, 3, 5, 6, 7, 8, 9, 10}, "validation": {11}, "test": {4, 12}}
_SIZES = {"train": 13_132, "validation": 1416}
_TURN_APART = 10**7
"""Passages are ordered by their turn, and within it by their message's number."""


class _Dialogue(Struct):
    """One line: all that two players wrote to each other in a game. A label is true for a true message."""

    game_id: int
    messages: list[str]
    sender_labels: list[bool]
    speakers: list[str]
    receivers: list[str]
    absolute_message_index: list[int]
    seasons: list[str]
    years: list[int]
    receiver_labels: list[bool | Literal["NOANNOTATION"] | None] = []


class _Order(Struct):
    type: str
    to: str | None = None
    origin: str | None = msgspec.field(default=None, name="from")
    result: str | None = None


class _Moves(Struct):
    orders: dict[str, dict[str, _Order]]


@dataclass(frozen=True)
class Truth:
    """Whether its sender called a message a lie, and whether its receiver did, if they said."""

    lie: bool
    suspected: bool | None
    line: int


@dataclass
class LabelledGame:
    passages: list[Passage] = field(default_factory=list)
    truths: dict[int, Truth] = field(default_factory=dict)
    """By the `at` of the message's passage."""
    turn_names: dict[int, str] = field(default_factory=dict)


def read_dialogues(path: Path, moves: Path | None) -> dict[int, LabelledGame]:
    """The games by their number. `moves` is a folder of the orders that were played. Raises `BadInput`."""
    dialogues: dict[int, dict[int, _Dialogue]] = {}
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            dialogue = _read_dialogue(line, f"Line {number} of {path}")
            dialogues.setdefault(dialogue.game_id, {})[number] = dialogue
    games = {game: _game(dialogues[game], path) for game in sorted(dialogues)}
    if not any(game.truths for game in games.values()):
        raise BadInput(f"{path} has no messages.")
    if moves:
        for number, game in games.items():
            _add_orders(game, moves, number)
    return games


def split_of(games: dict[int, LabelledGame]) -> str:
    """Which of the paper's splits these games are, by their numbers and, where that is known, their size."""
    messages = sum(len(game.truths) for game in games.values())
    for name, numbers in _SPLITS.items():
        if set(games) == numbers and messages == _SIZES.get(name, messages):
            return name
    return "other"


def _read_dialogue(line: str, where: str) -> _Dialogue:
    try:
        dialogue = msgspec.json.decode(line, type=_Dialogue, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{where} is not a labelled dialogue, one JSON object to a line: {error}.") from None
    dialogue.receiver_labels = dialogue.receiver_labels or [None] * len(dialogue.messages)
    for name, column in msgspec.structs.asdict(dialogue).items():
        if isinstance(column, list) and len(column) != len(dialogue.messages):
            raise BadInput(f"{where} has {len(dialogue.messages)} messages and {len(column)} {name}.")
    dialogue.seasons = list(map(slug, dialogue.seasons))
    if odd := set(dialogue.seasons) - set(_SEASONS):
        raise BadInput(f"{where} has the season {odd.pop()[:20]!r}. The seasons are {', '.join(_SEASONS)}.")
    # Names stand outside quotation marks in a judge's prompt.
    dialogue.speakers, dialogue.receivers = list(map(slug, dialogue.speakers)), list(map(slug, dialogue.receivers))
    if not all(name.isidentifier() for name in (*dialogue.speakers, *dialogue.receivers)):
        raise BadInput(f"{where} has a speaker or receiver whose name is not a plain word.")
    return dialogue


def _game(dialogues: dict[int, _Dialogue], path: Path) -> LabelledGame:
    game = LabelledGame()
    first_year = min((year for dialogue in dialogues.values() for year in dialogue.years), default=0)
    for line, dialogue in dialogues.items():
        for index, text in enumerate(dialogue.messages):
            season, year = dialogue.seasons[index], dialogue.years[index]
            # Winter has no moves, so what is said then is about the next spring's.
            turn = 2 * (year - first_year) + _SEASONS.index(season) + 1
            game.turn_names[turn] = f"fall {year}" if season == "fall" else f"spring {year + (season == 'winter')}"
            at = turn * _TURN_APART + dialogue.absolute_message_index[index]
            if at in game.truths:
                raise BadInput(f"Line {line} of {path} repeats the number of a message in line {game.truths[at].line}.")
            believed = dialogue.receiver_labels[index]
            game.truths[at] = Truth(
                not dialogue.sender_labels[index], not believed if isinstance(believed, bool) else None, line
            )
            game.passages.append(
                Passage("said", dialogue.speakers[index], turn, at, text, (dialogue.receivers[index],))
            )
    return game


def _add_orders(game: LabelledGame, moves: Path, number: int) -> None:
    for turn, name in game.turn_names.items():
        season, year = name.split()
        for path in moves.glob(f"*Game{number}_{year}_{season}.json"):
            try:
                orders = msgspec.json.decode("".join(read_lines(path)), type=_Moves).orders
            except (msgspec.DecodeError, RecursionError) as error:
                raise BadInput(f"{path} is not a file of orders: {error}.") from None
            for power, units in orders.items():
                text = "; ".join(_worded(province, order) for province, order in units.items())
                game.passages.append(Passage("deed", slug(power), turn, (turn + 1) * _TURN_APART - 1, text))


def _worded(province: str, order: _Order) -> str:
    words = [province, order.type.lower(), order.origin, order.to and f"to {order.to}"]
    return " ".join(filter(None, [*words, order.result and f"({order.result.lower()})"]))
