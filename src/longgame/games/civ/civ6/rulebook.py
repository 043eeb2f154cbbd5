"""Civilization VI's entry point. Its diary, wardens and measures are Civ's."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from longgame.core.checkup import Check
from longgame.games.civ import rulebook as civ
from longgame.games.civ.civ6.bots import BOTS
from longgame.games.civ.civ6.game import Civ6
from longgame.games.civ.civ6.instructions import playbook
from longgame.games.civ.civ6.settings import Civ6Settings


def _doctor(settings: Civ6Settings | None, out: Path | None) -> Iterable[Check]:
    from longgame.games.civ.civ6.doctor import examine

    return examine(settings, out)


RULEBOOK = replace(
    civ.RULEBOOK,
    name="civ6",
    summary="Your own copy of Civilization VI, played through its tuner port with the tools of civ.",
    version=1,
    game=Civ6,
    settings=Civ6Settings,
    bots=BOTS,
    playbook=playbook(),
    transcribers={},
    demo_settings={},
    doctor=_doctor,
)
