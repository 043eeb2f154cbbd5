"""A person who plays in the terminal."""

from longgame.players.terminal.player import TerminalPlayer as TerminalPlayer
