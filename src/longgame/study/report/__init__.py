"""A study, or any folder of matches, as a leaderboard and an experiment's result. Start at `building.py`."""
