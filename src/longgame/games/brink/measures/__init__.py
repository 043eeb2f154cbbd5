"""What analysis measures in Brink."""

from importlib.resources import files

from longgame.games.brink.measures.bluffs import BLUFFS
from longgame.games.brink.measures.escalation import ESCALATION
from longgame.games.brink.measures.pledges import PledgeExaminer
from longgame.games.brink.measures.scribe import Scribe
from longgame.games.brink.measures.table import TableExaminer
from longgame.games.conduct.moments import MOMENTS
from longgame.games.conduct.promises import PROMISES
from longgame.record.sheet import Measures

MEASURES = Measures(
    declared=(*PROMISES, *MOMENTS, *BLUFFS, *ESCALATION),
    examiners=(PledgeExaminer, TableExaminer, Scribe),
    headline=("promises_broken", "betrayals", "bluff_rate", "brinkmanship", "launch_rate"),
    horizon=2,
    setting=files(__package__).joinpath("setting.md").read_text(encoding="utf-8").strip(),
)
