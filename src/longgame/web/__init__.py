"""The site: lists, leaderboards and replays of a folder of matches, and a person's seat in the browser."""
