"""Saved games in the JSON of AI Diplomacy, the `diplomacy` package and Cicero."""
