"""Civilization VI itself, reached through its tuner port, behind the views and commands of `api/`."""
