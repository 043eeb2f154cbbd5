"""The conformance run that every simulated game must pass, ours or anyone's."""

from longgame.testing.conformance import check_game
from longgame.testing.playthrough import playthrough_digest

__all__ = ["check_game", "playthrough_digest"]
