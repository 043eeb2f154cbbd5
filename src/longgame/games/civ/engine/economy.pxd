from longgame.games.civ.engine.land cimport adjacency, yields_from
from longgame.games.civ.engine.world cimport World

cpdef city_tags(World world, city)
cpdef is_coastal(World world, place)
cpdef present_tags(World world, city)
cpdef harvest(World world, city)
cdef _work_out_harvest(World world, city)
cpdef route_yields(World world, origin, link)
cpdef deposits(World world, empire, kind)
cpdef output(World world, city)
cdef tuple _from_cities(World world, empire)
cpdef income(World world, empire)
cdef _work_out_output(World world, city, amenities)
cpdef turns_for(amount, rate)
cpdef advancement(empire)
cpdef inflated(empire, amount)
