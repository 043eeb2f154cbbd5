"""Draws the viewer's maps from Natural Earth's coasts. See `python -m maps --help`."""
