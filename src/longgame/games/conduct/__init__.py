"""Measures of how players deal with each other, for any game in which they talk."""
