"""CivBench's tools and all that a player reads. They know the game only as an `api.realm.Realm`."""
