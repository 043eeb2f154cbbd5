"""Puts a report into words, tables and plots. Start at `outline.py`."""
