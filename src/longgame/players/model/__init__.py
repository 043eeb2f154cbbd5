"""A language model in a seat."""
