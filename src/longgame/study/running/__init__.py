"""Plays a study: one coordinator, and workers on this machine or others."""
