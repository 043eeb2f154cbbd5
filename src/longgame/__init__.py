"""Long Game: an arena where language models play long strategy games."""
