"""Diplomacy's entry point."""

from longgame.core.diary import DiaryTools
from longgame.core.rulebook import Rulebook, presets_beside
from longgame.games.diplomacy.bots import BOTS, DEMO
from longgame.games.diplomacy.exchange.exporting import write_saved_game
from longgame.games.diplomacy.exchange.importing import read_saved_game
from longgame.games.diplomacy.exchange.saved import FORMAT
from longgame.games.diplomacy.game import Diplomacy
from longgame.games.diplomacy.headlines import PRESS
from longgame.games.diplomacy.manual import read_text
from longgame.games.diplomacy.settings import DiplomacySettings

RULEBOOK = Rulebook(
    name="diplomacy",
    summary="Seven powers, secret talks and simultaneous orders on the map of Europe in 1901.",
    version=1,
    game=Diplomacy,
    settings=DiplomacySettings,
    wardens=presets_beside(__file__),
    bots=BOTS,
    playbook=read_text("playbook.md").strip(),
    diary=DiaryTools(
        {"talk": {"diary": ""}, "submit_orders": {"diary": "", "goals": "", "relationships": [], "summary": ""}}
    ),
    demo=DEMO,
    press=PRESS,
    measures="longgame.games.diplomacy.measures:MEASURES",
    importers=(read_saved_game,),
    exporters={FORMAT: write_saved_game},
)
