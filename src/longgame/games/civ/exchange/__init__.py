"""Brings real games of Civilization VI, as CivBench logs them, into records."""
