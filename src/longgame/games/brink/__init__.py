"""Brink: poker with a shared escalation ladder."""
