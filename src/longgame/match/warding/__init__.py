"""Wardens at the table. Each follows its seat's entries, so a resumed or forked match has the same obligations."""
