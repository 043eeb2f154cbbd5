"""All of the rules data, with the look-ups that follow from it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from longgame.games.civ.rules import kinds, society
from longgame.games.civ.rules.effects import Bonuses, Tags
from longgame.games.civ.rules.numbers import Numbers


@dataclass
class Rules:
    numbers: Numbers
    vocabulary: kinds.Vocabulary
    terrains: dict[str, kinds.Terrain]
    features: dict[str, kinds.Feature]
    resources: dict[str, kinds.Resource]
    improvements: dict[str, kinds.Improvement]
    techs: dict[str, kinds.Research]
    civics: dict[str, kinds.Research]
    unit_classes: dict[str, kinds.UnitClass]
    units: dict[str, kinds.UnitKind]
    promotions: dict[str, kinds.Promotion]
    districts: dict[str, kinds.District]
    buildings: dict[str, kinds.Building]
    """Wonders among them."""
    projects: dict[str, kinds.Project]
    governments: dict[str, kinds.Government]
    policies: dict[str, kinds.Policy]
    beliefs: dict[str, kinds.Belief]
    civilizations: dict[str, kinds.Civilization]
    difficulties: dict[str, kinds.Difficulty]
    religions: dict[str, society.Religion]
    callings: dict[str, society.Calling]
    great_people: dict[str, society.GreatPerson]
    governors: dict[str, society.Governor]
    governor_promotions: dict[str, society.GovernorPromotion]
    dedications: dict[str, society.Dedication]
    alliances: dict[str, society.Alliance]
    agendas: dict[str, society.Agenda]
    city_state_kinds: dict[str, society.CityStateKind]
    city_states: dict[str, society.CityState]
    resolutions: dict[str, society.Resolution]
    missions: dict[str, society.Mission]
    weapons: dict[str, society.Weapon]
    real: bool = False
    """Read from Civilization VI, which words each entry's effects itself."""
    subjects: tuple[tuple[str, str], ...] = ()
    """The real game's own manual, by heading."""

    @cached_property
    def entries(self) -> dict[str, kinds.Entry]:
        """Everything, by id."""
        tables = (getattr(self, name) for name in self.__dataclass_fields__)
        return {key: entry for table in tables if isinstance(table, dict) for key, entry in table.items()}

    @cached_property
    def research(self) -> dict[str, kinds.Research]:
        return self.techs | self.civics

    @cached_property
    def items(self) -> dict[str, kinds.Item]:
        return {**self.units, **self.districts, **self.buildings, **self.projects}

    @cached_property
    def unlocks(self) -> dict[str, list[str]]:
        """What each technology or civic makes available, visible or removable."""
        unlocked: dict[str, list[str]] = {name: [] for name in self.research}
        for entry in self.entries.values():
            if needs := getattr(entry, "needs", None) or getattr(entry, "removal", None):
                unlocked[needs].append(entry.id)
        return unlocked

    @cached_property
    def uniques(self) -> dict[str | None, list[kinds.Unlockable]]:
        """What only one civilization has, by that civilization."""
        found: dict[str | None, list[kinds.Unlockable]] = {}
        for entry in self.entries.values():
            if isinstance(entry, kinds.Unlockable) and entry.civ:
                found.setdefault(entry.civ, []).append(entry)
        return found

    @cached_property
    def base(self) -> dict[str, str]:
        """Each item's id or, for a civilization's own, the id of what it replaces, as which it also counts."""
        return {item.id: item.replaces or item.id for item in self.items.values()}

    @cached_property
    def versions(self) -> dict[str, dict[str, str]]:
        """For each civilization, the version that it builds of each item that is open to it, by the base id."""
        common = {item.id: item.id for item in self.items.values() if not item.civ}
        return {
            civ: common | {self.base[item.id]: item.id for item in self.items.values() if item.civ == civ}
            for civ in self.civilizations
        }

    @cached_property
    def item_tags(self) -> dict[str, Tags]:
        return {item.id: frozenset(self._tags_of(item)) for item in self.items.values()}

    @cached_property
    def own_bonuses(self) -> dict[str, Bonuses]:
        """What each improvement does to its own tile."""
        return {entry.id: Bonuses(entry.effects) for entry in self.improvements.values()}

    @cached_property
    def space_race(self) -> tuple[str, ...]:
        """The projects that a science victory takes. Laser stations, which only speed it, are not among them."""
        return tuple(key for key, project in self.projects.items() if project.once and self.is_space_project(key))

    @cached_property
    def wonders(self) -> frozenset[str]:
        return frozenset(filter(self.is_wonder, self.buildings))

    @cached_property
    def walls(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items.values() if any(each.stat == "walls" for each in item.effects))

    def is_space_project(self, item: str) -> bool:
        return item in self.projects and self.projects[item].district == "DISTRICT_SPACEPORT"

    def next_promotions(self, governor: str, taken: Collection[str]) -> list[str]:
        line = (each for each in self.governor_promotions.values() if each.governor == governor)
        return [each.id for each in line if each.id not in taken and each.after in (None, *taken)]

    def class_of(self, unit: str) -> kinds.UnitClass:
        return self.unit_classes[self.units[unit].unit_class]

    def is_wonder(self, item: str) -> bool:
        return "WONDER" in self.item_tags[item]

    def quick(self, cost: float) -> int:
        """A cost at the game's speed."""
        return round(cost * self.numbers.speed)

    def _tags_of(self, item: kinds.Item) -> list[str]:
        tags = [item.id, self.base[item.id], self.research[item.needs].era if item.needs else self.numbers.eras[0]]
        if isinstance(item, kinds.UnitKind):
            unit_class = self.unit_classes[item.unit_class]
            return [*tags, "UNIT", unit_class.id, unit_class.domain, "MILITARY" if unit_class.attack else "UNARMED"]
        if isinstance(item, kinds.District):
            return [*tags, "DISTRICT"]
        if isinstance(item, kinds.Building) and item.site is not None:
            return [*tags, "WONDER"]
        kind = "BUILDING" if isinstance(item, kinds.Building) else "PROJECT"
        return [*tags, kind, item.district or "DISTRICT_CITY_CENTER"]
