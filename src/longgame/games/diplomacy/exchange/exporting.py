"""Writes a match as a saved game, from the events of its record alone."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from longgame.core.game import Data
from longgame.games.diplomacy import events
from longgame.games.diplomacy.engine.geography import HOMES, POWERS
from longgame.games.diplomacy.engine.legal import WAIVE
from longgame.games.diplomacy.engine.phases import COMPLETED
from longgame.games.diplomacy.exchange.saved import BROADCAST, SUMMARY_LABEL, GameExtras, MessageExtras, PhaseExtras
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.memory import Memory
from longgame.games.diplomacy.tools import ALL, Promise
from longgame.games.diplomacy.view import Note
from longgame.record import entries
from longgame.record.reading import read_entries

_RULES = ["POWER_CHOICE"]
_ORDER_KINDS = {"H": "hold", "-": "move", "S": "support", "C": "convoy", "R": "retreat", "B": "build", "D": "disband"}
_EXPORTED = {
    kind.__struct_config__.tag: kind
    for kind in (
        *(events.PhaseBegan, events.MessageSent, events.OrdersResolved, events.OrdersUnplayed, events.DrawVoted),
        *(events.DiaryWritten, events.DiarySummarised, events.GoalsSet, events.RelationshipsChanged, events.GameEnded),
    )
}


@dataclass
class _Phase:
    position: Layout
    messages: list[events.MessageSent] = field(default_factory=list)
    results: dict[str, list[events.OrderResult]] = field(default_factory=dict)
    extras: PhaseExtras = field(default_factory=PhaseExtras)
    minds: dict[str, Data] = field(default_factory=dict)
    note: str = ""


class _Story:
    """Gathers a record's events by phase."""

    def __init__(self, match: Path) -> None:
        self.phases: list[_Phase] = []
        self.ending: events.Ending | None = None
        self._memories = {power: Memory() for power in POWERS}
        self._diaries: dict[str, list[str]] = {power: [] for power in POWERS}
        self.began = 0
        for entry in read_entries(match):
            self.began = self.began or entry.time
            if isinstance(entry, entries.Setup):
                self.setup = entry
            elif isinstance(entry, entries.Happened) and entry.event in _EXPORTED:
                self._observe(msgspec.convert(entry.data | {"audience": entry.audience}, _EXPORTED[entry.event]))
        self._close_phase()

    def _observe(self, event: events.PhaseEvent) -> None:
        match event:
            case events.PhaseBegan():
                self._begin_phase(event.position)
            case events.GameEnded():
                self._end(event)
            case events.MessageSent():
                self.phases[-1].messages.append(event)
            case events.OrdersResolved():
                self.phases[-1].results[event.power] = event.results
            case events.OrdersUnplayed():
                self.phases[-1].extras.unplayed[event.power.upper()] = event.orders
            case events.DrawVoted():
                self.phases[-1].extras.votes = sorted([*self.phases[-1].extras.votes, event.power.upper()])
            case events.DiaryWritten():
                self._diaries[event.power].append(_labelled(event.phase, event.entry))
                self._memories[event.power].diary.append(Note(event.phase, event.entry))
            case events.DiarySummarised():
                self._memories[event.power].summary = event.summary
                self._memories[event.power].prune()
            case events.GoalsSet():
                self._memories[event.power].goals = event.goals
            case events.RelationshipsChanged():
                self._memories[event.power].relationships |= event.changes

    def _begin_phase(self, position: Layout) -> None:
        if self.phases:
            self._close_phase()
        self.phases.append(_Phase(position))

    def _end(self, event: events.GameEnded) -> None:
        """A game that only ran out of years keeps its next phase, from which other programs can play on."""
        self.ending = event.reason
        if event.reason != "year_limit":
            board = event.position.board()
            self._begin_phase(Layout.of(msgspec.structs.replace(event.position, name=str(COMPLETED)).board()))
            victors = [event.winner] if event.winner else [power for power in POWERS if board.centers_of(power)]
            self.phases[-1].note = f"Victory by: {', '.join(power[:3].upper() for power in victors)}"
        elif event.position != self.phases[-1].position:
            self._begin_phase(event.position)

    def _close_phase(self) -> None:
        self.phases[-1].minds = {power.upper(): self._mind(power) for power in POWERS}

    def _mind(self, power: str) -> Data:
        memory = self._memories[power]
        stances = {other.upper(): memory.relationships.get(other, "neutral").title() for other in POWERS}
        del stances[power.upper()]
        summary = [_labelled(SUMMARY_LABEL, memory.summary)] if memory.summary else []
        return {
            "power_name": power.upper(),
            "model_id": self.setup.seats[power].player,
            "goals": memory.goals.splitlines(),
            "relationships": stances,
            "full_private_diary": copy(self._diaries[power]),
            "private_diary": summary + [_labelled(note.phase, note.text) for note in memory.diary],
        }


def _labelled(label: str, text: str) -> str:
    return f"[{label}] {text}"


def write_saved_game(match: Path) -> bytes:
    story = _Story(match)
    name, settings = match.resolve().name, story.setup.settings
    final = story.phases[-1].minds
    game = {
        "id": name,
        "map": "standard",
        "rules": _RULES,
        "phases": list(_phases(story, name)),
        "phase_summaries": {},
        "final_agent_states": {
            power: {key: final[power][key] for key in ("relationships", "goals")} for power in final
        },
        "longgame": GameExtras(settings["years"], settings["rounds"], settings["draws"], story.ending),
    }
    return msgspec.json.format(msgspec.json.encode(game), indent=1) + b"\n"


def _phases(story: _Story, name: str) -> Iterator[Data]:
    # Readers key messages by their time, so each gets a microsecond of its own.
    clock = story.began * 1000
    influence: dict[str, str] = {}
    for phase in story.phases:
        board = phase.position.board()
        influence = dict(board.centers) | influence | dict(board.occupiers)
        state = {"timestamp": clock, "note": phase.note, "game_id": name, "map": "standard", "rules": _RULES}
        messages = [_message(message, clock + count) for count, message in enumerate(phase.messages, 1)]
        clock += len(messages) + 1
        yield {
            "name": board.name,
            "state": state | _state(phase.position, influence),
            **_orders(phase, played=phase is not story.phases[-1]),
            "messages": messages,
            "state_agents": phase.minds,
            "agent_relationships": {power: mind["relationships"] for power, mind in phase.minds.items()},
            "longgame": _extras(phase),
        }


def _state(position: Layout, influence: dict[str, str]) -> Data:
    """`influence` is the last power to have stood in each province."""
    board = position.board()
    builds = {}
    for power in POWERS:
        due = board.adjustment(power)
        builds[power.upper()] = {"count": due, "homes": board.build_sites(power) if due > 0 else []}
    return board.to_dict() | {
        "homes": {power.upper(): HOMES[power] for power in POWERS},
        "influence": {
            power.upper(): sorted(place for place in influence if influence[place] == power) for power in POWERS
        },
        "civil_disorder": {power.upper(): 0 for power in POWERS},
        "builds": builds,
    }


def _message(message: events.MessageSent, time: int) -> Data:
    return {
        "sender": message.sender.upper(),
        "recipient": BROADCAST if message.to == ALL else message.to.upper(),
        "time_sent": time,
        "phase": message.phase,
        "message": message.message,
    }


def _orders(phase: _Phase, played: bool) -> Data:
    orders: dict[str, list[str] | None] = {}
    by_kind: dict[str, dict[str, list[Data]]] = {}
    for power in POWERS:
        given = [result for result in phase.results.get(power, ()) if result.given]
        # AI Diplomacy's viewer rejects a file with WAIVE among its orders.
        orders[power.upper()] = [result.order for result in given if result.order != WAIVE] if played else None
        for result in given:
            outcome = result.words[0] if any(result.words) else "success" if result.outcome == "succeeded" else "void"
            entry = {"order": result.order, "result": outcome}
            by_kind.setdefault(power.upper(), {}).setdefault(_kind(result), []).append(entry)
    results = {result.unit: result.words for own in phase.results.values() for result in own if result.unit}
    return {"orders": orders, "results": results, "order_results": by_kind}


def _kind(result: events.OrderResult) -> str:
    if result.unit is None:
        return "waive" if result.order == WAIVE else "other"
    return _ORDER_KINDS[result.order.split()[2]]


def _extras(phase: _Phase) -> PhaseExtras:
    messages = [
        MessageExtras(message.round, [Promise(**{promise.kind: promise.subject}) for promise in message.promises])
        for message in phase.messages
    ]
    waived = {
        power.upper(): count
        for power, results in phase.results.items()
        if (count := sum(result.given and result.order == WAIVE for result in results))
    }
    return msgspec.structs.replace(phase.extras, messages=messages, waived=waived)
