"""Who decides for a seat: a bot, a model, an outside program or a person."""
