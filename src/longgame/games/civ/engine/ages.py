"""The eras of the world. The era score that a civilization makes in one decides its age in the next."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.affairs import Age, Era
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine.state import Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

NUMBERS = RULES.numbers.ages
_HEROIC_DEDICATIONS = 3


def _thresholds(empire: Empire) -> tuple[int, int]:
    normal, golden = (max(1, score + NUMBERS.momentum * empire.momentum) for score in NUMBERS.thresholds)
    return normal, golden


def _ends(world: World) -> tuple[int, int] | None:
    shortest, longest = (world.state.era_began + turns - 1 for turns in NUMBERS.turns)
    return (shortest, longest) if world.state.era + 1 < len(RULES.numbers.eras) else None


def turn_the_era(world: World) -> None:
    """At the end of each round."""
    state, ends, playing = world.state, _ends(world), [empire for empire in world.civs if empire.playing]
    if ends is None or state.turn < ends[0]:
        return
    if state.turn < ends[1] and 2 * sum(empire.era > state.era for empire in playing) < len(playing):
        return
    state.era, state.era_began = state.era + 1, state.turn + 1
    for empire in playing:
        empire.age = _earned(empire)
        empire.momentum += empire.is_golden - (empire.age == "dark")
        empire.era_score, empire.dedications = 0, []
        world.books[empire.id].sources_changed()
        world.tell(empire.id, Notice("age", empire.age, detail=RULES.numbers.eras[state.era]))


def _earned(empire: Empire) -> Age:
    normal, golden = _thresholds(empire)
    if empire.era_score >= golden:
        return "heroic" if empire.age == "dark" else "golden"
    return "normal" if empire.era_score >= normal else "dark"


def dedications_left(world: World, empire: Empire) -> int:
    """The first era has none. In the last, era score is of no use, so only a golden age has any."""
    if not world.state.era or not (empire.is_golden or _ends(world)):
        return 0
    return (_HEROIC_DEDICATIONS if empire.age == "heroic" else 1) - len(empire.dedications)


def dedicate(world: World, empire: Empire, dedication: str) -> Deed:
    if not dedications_left(world, empire):
        raise Illegal("There is no dedication to choose. One comes when the world enters a new era.")
    if dedication in empire.dedications or dedication not in RULES.dedications:
        raise Illegal(
            f"Choose from: {', '.join(name for name in RULES.dedications if name not in empire.dedications)}."
        )

    def deed() -> None:
        empire.dedications.append(dedication)
        world.books[empire.id].sources_changed()
        world.tell(empire.id, Notice("dedicated", dedication))

    return deed


def view(world: World, empire: Empire) -> Era:
    era, chosen = RULES.numbers.eras[world.state.era], tuple(empire.dedications)
    left = dedications_left(world, empire)
    return Era(era, _ends(world), empire.age, empire.era_score, *_thresholds(empire), chosen, left)
