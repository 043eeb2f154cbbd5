"""Headlines: the news of each turn, and the model that comments on it. Nothing here reaches a player."""
