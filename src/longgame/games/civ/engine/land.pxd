from longgame.games.civ.engine.world cimport World
from longgame.games.civ.rules.effects cimport Bonuses

cpdef yields_from(Bonuses bonuses, prefix, tags)
cpdef adjacency(World world, city, district, place)
