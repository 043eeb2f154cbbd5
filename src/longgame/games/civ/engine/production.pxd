from longgame.games.civ.engine.economy cimport harvest, inflated, output, turns_for
from longgame.games.civ.engine.world cimport World

cpdef cost_of(empire, item)
cpdef rate_of(World world, city, item, production=*)
cpdef turns_to_pay(World world, city, item, cost)
cpdef prices_of(World world, city, item, cost)
cpdef district_slots(World world, city)
cpdef available(World world, city)
cpdef why_unavailable(World world, city, item, earlier)
cdef _why_no_unit(World world, city, unit, has)
