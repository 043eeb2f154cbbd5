"""Long Game: an arena where language models play long strategy games."""

from importlib import import_module
from typing import TYPE_CHECKING

from longgame.core.release import RELEASE

if TYPE_CHECKING:
    from longgame.analysis.batch import analyze as analyze
    from longgame.core.errors import BadInput as BadInput
    from longgame.match.exchange import import_match as import_match
    from longgame.match.start import fork as fork
    from longgame.match.start import play as play
    from longgame.match.start import resume as resume
    from longgame.match.summary import Match as Match
    from longgame.match.summary import load as load
    from longgame.match.verify import verify as verify
    from longgame.study.report.building import report as report
    from longgame.web.exporting import export_match as export_match
    from longgame.web.video.streaming import stream as stream

__version__ = RELEASE

# Loaded on first use, so that `longgame --help` and a lone `Board` pay for none of it.
_HOMES = {
    "BadInput": "core.errors",
    "Match": "match.summary",
    "analyze": "analysis.batch",
    "export_match": "web.exporting",
    "fork": "match.start",
    "import_match": "match.exchange",
    "load": "match.summary",
    "play": "match.start",
    "report": "study.report.building",
    "resume": "match.start",
    "stream": "web.video.streaming",
    "verify": "match.verify",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'longgame' has no attribute {name!r}")
    return getattr(import_module(f"longgame.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
