"""The game protocol: games, tools, events, errors and random streams."""
