"""Makes frames of the diary's rows, and finds the deeds that lie between one turn's rows and the next."""

import re
from collections.abc import Iterator

from longgame.core.events import NOBODY
from longgame.core.game import Data, Standing, rank
from longgame.games.civ.chronicle import Deed
from longgame.games.civ.exchange.rows import PlayerRow
from longgame.games.civ.exchange.visits import Visit
from longgame.games.civ.rules import RULES

_AS_THEY_ARE = (
    *("score", "military", "cities", "science", "culture", "gold", "gold_per_turn", "faith", "faith_per_turn"),
    *("favor", "favor_per_turn", "tourism", "religion_cities", "great_works", "territory", "era_score", "suzerainties"),
)
_FIGURES = {name: name for name in _AS_THEY_ARE} | {
    "population": "pop",
    "techs": "techs_completed",
    "civics": "civics_completed",
    "explored_percent": "exploration_pct",
    "light_years": "sci_vp",
    "diplomatic_points": "diplo_vp",
    "domestic_tourists": "staycationers",
}
"""A frame's name for each figure of a row."""

SPACE_PROJECTS = ("EARTH_SATELLITE", "MOON_LANDING", "MARS_BASE", "EXOPLANET_EXPEDITION")
_PROJECTS_DONE = {f"PROJECT_LAUNCH_{name}": done for done, name in enumerate(SPACE_PROJECTS)}
"""They are built in order, so a city that is working on one shows how many are done."""

_STATES = {0: "alliance", 1: "friendship", 5: "denounce", 6: "war"}


def role_named(civ: str) -> str:
    return "_".join(re.findall(r"\w+", civ.lower())).removeprefix("civilization_")[:40] or "unknown"


class Roster:
    """The civilizations of a game, and what is known of them so far."""

    def __init__(self, rows: list[PlayerRow], logged_civ: str) -> None:
        self.roles: dict[int, str] = {}
        self.leaders: dict[str, str] = {}
        for pid, row in sorted({row.pid: row for row in rows}.items()):
            name = role_named(row.civ)
            self.roles[pid] = f"{name}_{pid}" if name in self.roles.values() else name
            if row.leader:
                self.leaders[row.leader] = self.roles[pid]
        agent = next((row.pid for row in rows if row.is_agent), None)
        self.agent = role_named(logged_civ) if agent is None else self.roles[agent]
        self.latest: dict[str, PlayerRow] = {}
        self._before: Visit | None = None
        self._capitals: dict[int, str] = {}
        self._projects: dict[int, int] = {}

    def role_of(self, name: str) -> str:
        """The role of a civilization or of its leader."""
        return self.leaders.get(name) or role_named(name)

    def relations(self, visit: Visit) -> dict[str, str] | None:
        """How each civilization that the agent has met stands toward it. None if the diary does not say."""
        states = next((row.diplo_states for row in visit.players if row.is_agent), None)
        if states is None:
            return None
        return {self.role_of(name): _STATES.get(relation.state, "") for name, relation in states.items()}

    def civs(self, visit: Visit) -> Data:
        """The frame's `civs`. Call it once for each visit, in order, and after `deeds`."""
        if not visit.players:
            return {}
        if self._before and visit.turn < self._before.turn:
            self._projects = {}
        self._before = visit
        self.latest |= {self.roles[row.pid]: row for row in visit.players}
        for city in visit.cities:
            self._capitals.setdefault(city.pid, city.city)
            self._projects[city.pid] = max(self._projects.get(city.pid, 0), _PROJECTS_DONE.get(city.producing, 0))
        playing, relations = {row.pid for row in visit.players}, self.relations(visit)
        civs = {role: _figures(row) | {"playing": row.pid in playing} for role, row in self.latest.items()}
        for role, civ in civs.items():
            if visit.cities:
                civ |= self._cities(civ["player"], visit)
            if relations is not None:
                civ["seen_by"] = [self.agent] if role in relations or role == self.agent else []
        if own := self.latest.get(self.agent):
            civs[self.agent] |= self._own(own, relations)
        return civs

    def _cities(self, pid: int, visit: Visit) -> Data:
        cities = [city for city in visit.cities if city.pid == pid]
        capitals = [city.city in self._capitals.values() for city in cities]
        return {
            "capitals": sum(capitals),
            "space_projects": self._projects.get(pid, 0),
            "city_list": [
                [None, city.city, city.pop, None, None, capital, _named(city.producing)]
                for city, capital in zip(cities, capitals, strict=True)
            ],
        }

    def _own(self, row: PlayerRow, relations: dict[str, str] | None) -> Data:
        own: Data = {"unit_counts": {f"UNIT_{kind.upper()}": number for kind, number in row.unit_composition.items()}}
        civ = f"CIVILIZATION_{self.agent.upper()}"
        if civ in RULES.civilizations:
            known = {None, *row.techs, *row.civics}
            tables = (RULES.units, RULES.buildings, RULES.districts, RULES.improvements)
            own["kit"] = [it.id for table in tables for it in table.values() if it.civ == civ and it.needs in known]
        if relations is not None:
            own["met"] = [pid for pid, role in self.roles.items() if role in relations]
            own["wars"] = [pid for pid, role in self.roles.items() if relations.get(role) == "war"]
            own["alliances"] = sum(bool(relation.alliance) for relation in (row.diplo_states or {}).values())
        return own

    def deeds(self, visit: Visit, attacked: set[str]) -> Iterator[Deed]:
        """What has changed since the last rows. The log shows the agent declaring war on those `attacked`."""
        before = self._before
        if before is None or not visit.players or visit.turn <= before.turn:
            return
        yield from self._dealings(before, visit, attacked)
        owners = {city.city: self.roles.get(city.pid) for city in before.cities}
        for city in visit.cities if before.cities else ():
            role, owner = self.roles.get(city.pid), owners.get(city.city)
            if role and role != owner:
                # The rows do not say how a city changed hands, so one that loyalty took looks the same.
                yield self._deed(visit, "city_captured" if owner else "founded", role, owner or "", city=city.city)
        for pid in sorted({row.pid for row in before.players} - {row.pid for row in visit.players}):
            yield self._deed(visit, "eliminated", self.roles[pid])
        known = {study for row in before.players if row.is_agent for study in (*row.techs, *row.civics)}
        for study in (study for row in visit.players if row.is_agent for study in (*row.techs, *row.civics)):
            if study not in known:
                yield Deed(audience=NOBODY, turn=visit.turn, kind="learned", role=self.agent, what=study)

    def _dealings(self, before: Visit, visit: Visit, attacked: set[str]) -> Iterator[Deed]:
        earlier = self.relations(before) or {}
        for role, state in (self.relations(visit) or {}).items():
            if role not in earlier:
                yield self._deed(visit, "met", self.agent, role)
            if earlier.get(role) == "war" != state:
                yield self._deed(visit, "peace", self.agent, role)
            if state and state != earlier.get(role) and not (state == "war" and role in attacked):
                yield self._deed(visit, state, role, self.agent)

    def _deed(self, visit: Visit, kind: str, role: str, other: str = "", city: str = "") -> Deed:
        audience = (self.agent,) if self.agent in (role, other) else NOBODY
        return Deed(audience=audience, turn=visit.turn, kind=kind, role=role, other=other, city=city)

    def standings(self, roles: list[str], winner: str | None) -> list[Standing]:
        """The winner, then those still playing by score, then the others by how long they lasted."""
        rows = {role: self.latest.get(role) or PlayerRow(turn=0, pid=0, civ=role) for role in roles}
        places = rank({role: (role == winner, row.turn, row.score or 0) for role, row in rows.items()})
        return [Standing(role, place, rows[role].score or 0, _details(rows[role])) for role, place in places.items()]


def _details(row: PlayerRow) -> dict[str, float]:
    return {"cities": row.cities or 0, "techs": row.techs_completed or 0, "military": row.military or 0}


def _figures(row: PlayerRow) -> Data:
    figures = {name: getattr(row, column) for name, column in _FIGURES.items()}
    return {
        "player": row.pid,
        **{name: int(it) if it.is_integer() else it for name, it in figures.items() if it is not None},
        **{name: _named(getattr(row, name)) for name in ("era", "age", "government", "religion")},
        "research": [_named(row.current_research), _named(row.current_civic)],
    }


def _named(name: str) -> str | None:
    return None if name in ("", "NONE") else name
