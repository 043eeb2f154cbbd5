"""The rules as data. `RULES` is loaded from `data/` and validated when this package is imported."""

from longgame.games.civ.rules.loading import load_rules

RULES = load_rules()
