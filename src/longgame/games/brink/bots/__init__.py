"""Brink's bots."""
