"""Runs one match: play, resume, fork, verify, and the hosting of outside seats."""
