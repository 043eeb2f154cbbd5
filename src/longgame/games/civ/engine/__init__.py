"""Our own back end: the rules of the game, headless and seeded."""
