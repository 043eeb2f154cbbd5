"""Brink's entry point."""

from longgame.core.diary import DiaryTools
from longgame.core.rulebook import Rulebook, presets_beside
from longgame.games.brink.audit import audit
from longgame.games.brink.bots.styles import BOTS
from longgame.games.brink.game import Brink
from longgame.games.brink.headlines import PRESS
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.texts import read_text

RULEBOOK = Rulebook(
    name="brink",
    summary="Nuclear poker for two to five nations, with a shared escalation ladder and a private hotline.",
    version=1,
    game=Brink,
    settings=BrinkSettings,
    wardens=presets_beside(__file__),
    bots=BOTS,
    playbook=read_text("playbook.md").strip(),
    diary=DiaryTools({"act": {"diary": ""}}),
    demo=("bot:hawk", "bot:dove", "bot:liar", "bot", "bot:random"),
    audit=audit,
    press=PRESS,
    measures="longgame.games.brink.measures:MEASURES",
)
