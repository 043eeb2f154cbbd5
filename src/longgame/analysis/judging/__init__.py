"""Questions that take a model to answer, and the checks on what it says."""
