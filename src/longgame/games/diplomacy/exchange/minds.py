"""Finds what each power of a saved game wrote anew in each phase, and who played it."""

import re
from collections import Counter
from typing import get_args

from longgame.core.errors import BadInput, unknown
from longgame.core.text import clip
from longgame.games.diplomacy.engine.geography import power_named
from longgame.games.diplomacy.exchange.saved import SUMMARY_LABEL, Agent
from longgame.games.diplomacy.memory import Jottings
from longgame.games.diplomacy.tools import Stance

_LABELLED = re.compile(rf"\[([SFW]\d{{4}}[MRA]|COMPLETED|{SUMMARY_LABEL})\]\s*(.*)", re.DOTALL)
_ADDRESS_OR_KEY = re.compile(r"[@#?]|\w+://")
_STANCES: dict[str, Stance] = {stance: stance for stance in get_args(Stance)}


class Minds:
    """Takes in the agents phase by phase. `jottings` is by phase, then by power."""

    def __init__(self) -> None:
        self.jottings: dict[str, dict[str, Jottings]] = {}
        self.players: dict[str, str] = {}
        self._entries: dict[str, Counter[str]] = {}
        self._summaries: dict[str, str] = {}

    def read(self, phase: str, agents: dict[str, Agent]) -> None:
        self.jottings.setdefault(phase, {})
        for name, agent in agents.items():
            power = power_named(name)
            if model := _ADDRESS_OR_KEY.split(agent.model_id or "")[0].strip():
                self.players[power] = clip(model, 120)
            jottings = self._jottings(phase, power)
            if agent.goals:
                jottings.goals = agent.goals if isinstance(agent.goals, str) else "\n".join(map(str, agent.goals))
            stances = {power_named(other): _stance(label) for other, label in (agent.relationships or {}).items()}
            jottings.relationships |= {other: stance for other, stance in stances.items() if other != power}
            self._read_diary(phase, power, agent)

    def _read_diary(self, phase: str, power: str, agent: Agent) -> None:
        seen = self._entries.setdefault(power, Counter())
        count: Counter[str] = Counter()
        for entry in agent.full_private_diary or agent.private_diary or ():
            count[entry] += 1
            if count[entry] > seen[entry]:
                seen[entry] += 1
                label, text = _split(entry)
                if label != SUMMARY_LABEL:
                    # An entry that shows up late belongs to the phase that it names, and a fork there must know it.
                    self._jottings(label if label in self.jottings else phase, power).diary.append(text)
        for label, text in map(_split, (agent.private_diary or ())[:1]):
            if label == SUMMARY_LABEL and text != self._summaries.get(power):
                self._jottings(phase, power).summary = self._summaries[power] = text

    def _jottings(self, phase: str, power: str) -> Jottings:
        return self.jottings[phase].setdefault(power, Jottings())


def _split(entry: str) -> tuple[str, str]:
    parts = _LABELLED.fullmatch(entry)
    return (parts[1], parts[2]) if parts else ("", entry)


def _stance(label: str) -> Stance:
    if label.strip().lower() not in _STANCES:
        raise BadInput(unknown("relationship", label, _STANCES))
    return _STANCES[label.strip().lower()]
