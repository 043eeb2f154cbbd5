from longgame.games.civ.engine.land cimport adjacency, yields_from
from longgame.games.civ.engine.world cimport World

cpdef harvest(World world, city)
cpdef route_yields(World world, origin, link)
cpdef output(World world, city)
cpdef turns_for(amount, rate)
cpdef advancement(empire)
cpdef inflated(empire, amount)
