"""Turns the match page into video: a file, or a stream. docs/video.md describes both."""
