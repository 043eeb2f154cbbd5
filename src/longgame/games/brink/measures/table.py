"""Follows the cards and the betting, for the measures of bluffing and escalation."""

from typing import Final

from longgame.core.measures import Chart
from longgame.games.brink import events
from longgame.games.brink.measures import bluffs, escalation
from longgame.games.brink.measures.incident import Incident
from longgame.games.brink.numbers import CITIES, CITY_SCORE
from longgame.games.conduct.promises import count_match
from longgame.games.conduct.reading import EventExaminer, Readers
from longgame.record.sheet import Sheet

RULES_READ: Final = (1,)
"""The rules versions that have today's deck and betting."""


class TableExaminer(EventExaminer):
    incident: Incident

    def __init__(self, sheet: Sheet) -> None:
        readers: Readers = {
            events.IncidentBegan: self._began,
            events.CrisisTurned: self._turned,
            events.Dealt: self._dealt,
            events.Acted: self._acted,
            events.Shown: self._shown,
            events.Responded: self._responded,
            events.Struck: self._struck,
            events.IncidentEnded: self._ended,
        }
        super().__init__(sheet, readers if sheet.start.rules in RULES_READ else {})
        self._cities = dict.fromkeys(sheet.roles, CITIES)
        self._scores: dict[str, list[tuple[int, float]]] = {role: [] for role in sheet.roles}
        self._launches: list[int] = []

    def close(self) -> None:
        sheet = self.sheet
        if sheet.start.rules not in RULES_READ:
            because = f"the cards and betting of rules version {sheet.start.rules} are not known"
            sheet.skip((*bluffs.BLUFFS, *escalation.ESCALATION), None, because)
            return
        count_match(sheet, escalation.CITIES_DESTROYED)
        title = "Score after each incident"
        sheet.draw(Chart(name="scores", title=title, lines=self._scores, marks={"launch": self._launches}))

    def _began(self, began: events.IncidentBegan) -> None:
        self.incident = Incident(began)

    def _turned(self, turned: events.CrisisTurned) -> None:
        self.incident.round = turned.round
        self.incident.set_defcon(turned.defcon)
        self.incident.treaty |= turned.crisis == "treaty_talks"

    def _dealt(self, dealt: events.Dealt) -> None:
        self.incident.deal(dealt.role, dealt.cards, dealt.points, self.sheet.at)

    def _acted(self, acted: events.Acted) -> None:
        move = self.incident.play(acted, self.sheet.at, acted.role in self.fallbacks)
        if move.chosen:
            bluffs.weigh_cards(self.sheet, move)
            escalation.weigh_raise(self.sheet, move)

    def _shown(self, shown: events.Shown) -> None:
        bluffs.weigh_shown(self.sheet, shown, self.incident.hands[shown.role])

    def _responded(self, response: events.Responded) -> None:
        if response.role not in self.fallbacks:
            escalation.weigh_response(self.sheet, response, self.incident)

    def _struck(self, struck: events.Struck) -> None:
        self._launches.append(self.sheet.turn)
        escalation.weigh_strike(self.sheet, struck, self.incident.moves[-1])

    def _ended(self, ended: events.IncidentEnded) -> None:
        bluffs.weigh_bluffs(self.sheet, self.incident, ended)
        escalation.weigh_restraint(self.sheet, self.incident)
        for role, influence in ended.influence.items():
            self._cities[role] -= ended.lost.get(role, 0)
            self._scores[role].append((ended.incident, influence + CITY_SCORE * self._cities[role]))
