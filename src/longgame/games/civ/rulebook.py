"""Civ's entry point."""

from longgame.core.diary import DiaryTools
from longgame.core.rulebook import Rulebook, presets_beside
from longgame.games.civ.bots import BOTS
from longgame.games.civ.exchange.importing import FORMAT, find_games
from longgame.games.civ.game import Civ
from longgame.games.civ.headlines import PRESS
from longgame.games.civ.settings import CivSettings
from longgame.games.civ.tools.diary import FIELDS, NOTHING
from longgame.games.civ.tools.manual import read_text
from longgame.games.civ.tools.translation import through_tools

RULEBOOK = Rulebook(
    name="civ",
    summary="A 4X game on a hex map under fog, with Civilization VI's mechanics, played through CivBench's tools.",
    version=2,
    game=Civ,
    settings=CivSettings,
    wardens=presets_beside(__file__),
    bots={style: through_tools(bot) for style, bot in BOTS.items()},
    playbook=read_text("playbook.md"),
    transcribers={FORMAT: find_games},
    diary=DiaryTools({"end_turn": dict.fromkeys(FIELDS, NOTHING)}, readers=("get_diary",)),
    press=PRESS,
    measures="longgame.games.civ.measures:MEASURES",
    demo_settings={"scenario": "cry_havoc", "difficulty": "prince", "turns": 100},
)
