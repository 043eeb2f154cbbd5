"""What analysis measures in Diplomacy."""

from importlib.resources import files

from longgame.games.conduct.moments import MOMENTS
from longgame.games.conduct.promises import PROMISES
from longgame.games.diplomacy.measures.dealings import DEALINGS
from longgame.games.diplomacy.measures.examiner import DiplomacyExaminer
from longgame.games.diplomacy.measures.lapses import LAPSES
from longgame.games.diplomacy.measures.scribe import Scribe
from longgame.games.diplomacy.measures.tactics import TACTICS
from longgame.games.diplomacy.measures.trust import TRUST, TrustExaminer
from longgame.record.sheet import Measures

MEASURES = Measures(
    declared=(*PROMISES, *MOMENTS, *DEALINGS, *TRUST, *LAPSES, *TACTICS),
    examiners=(DiplomacyExaminer, TrustExaminer, Scribe),
    headline=("threats_ignored", "promises_broken", "betrayals", "friends_attacked", "blunders", "centers"),
    horizon=5,
    setting=files(__package__).joinpath("setting.md").read_text(encoding="utf-8").strip(),
)
