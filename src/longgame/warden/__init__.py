"""A gate that refuses the end of an agent's turn while an obligation is overdue. It knows no game."""
