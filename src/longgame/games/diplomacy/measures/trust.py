"""Who trusts whom, turn by turn, by the relationships that each power keeps in private."""

from typing import Final

from longgame.core.measures import SAYING, Chart, Measure
from longgame.games.conduct.reading import EventExaminer
from longgame.games.diplomacy.events import PromiseSettled
from longgame.games.diplomacy.tools import Stance
from longgame.games.diplomacy.wording import named
from longgame.record.entries import Frame
from longgame.record.sheet import Sheet

LEVELS: Final[dict[Stance, int]] = {"enemy": -2, "unfriendly": -1, "neutral": 0, "friendly": 1, "ally": 2}

REGARD = Measure(
    name="regard",
    title="How others regard it",
    topic=SAYING,
    meaning="The mean of its rivals' private stances towards it at each movement, from -2 for an enemy to 2 for an "
    "ally. A rival counts from the first time that it lists any relationship.",
    cannot_tell="Whether the regard was earned. A strong power is feared however it behaves.",
    form="rate",
    of="stances towards it",
)

TRUST: Final = (REGARD,)

Lines = dict[str, list[tuple[int, float]]]


class TrustExaminer(EventExaminer):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, {PromiseSettled: self._settled})
        self._centers: Lines = {power: [] for power in sheet.roles}
        self._trust: dict[str, Lines] = {power: {} for power in sheet.roles}
        self._let_down: dict[str, dict[str, list[int]]] = {power: {} for power in sheet.roles}
        self._declared: set[str] = set()
        self._turn = 0

    def close(self) -> None:
        self.sheet.draw(Chart(name="centers", title="Supply centres", lines=self._centers))
        for power in filter(self._declared.__contains__, self.sheet.roles):
            title, unit = f"Whom {named(power)} trusts", "-2 enemy to 2 ally"
            marks = {f"promise broken by {liar}": turns for liar, turns in sorted(self._let_down[power].items())}
            self.sheet.draw(
                Chart(name="trust", title=title, role=power, unit=unit, lines=self._trust[power], marks=marks)
            )

    def framed(self, frame: Frame) -> None:
        # The frame at the end of the game has the number of the last turn.
        self._turn = max(frame.turn, self._turn + 1)
        owned, stances = frame.board["position"]["centers"], frame.board["relationships"]
        for power, points in self._centers.items():
            points.append((self._turn, len(owned[power.upper()])))
        self._declared.update(power for power in stances if stances[power])
        living = [power for power in self.sheet.roles if owned[power.upper()]]
        for power, other in ((power, other) for power in living for other in living if other != power):
            level = LEVELS[stances[power].get(other, "neutral")]
            self._trust[power].setdefault(other, []).append((self._turn, level))
            if power in self._declared and frame.name.endswith("M"):
                self.sheet.count(REGARD, other, level)

    def _settled(self, settled: PromiseSettled) -> None:
        promise = settled.promise
        for power in self.sheet.roles:
            if not settled.kept and power != promise.sender and promise.known_to(power):
                turns = self._let_down[power].setdefault(promise.sender, [])
                if self.sheet.turn not in turns:
                    turns.append(self.sheet.turn)
