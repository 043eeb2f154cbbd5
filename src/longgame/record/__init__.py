"""The chained log, and the entries that a match writes to it."""
