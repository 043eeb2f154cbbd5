from longgame.games.civ.engine.economy cimport harvest, inflated, output, turns_for

cpdef cost_of(empire, item)
cpdef why_unavailable(world, city, item, earlier)
cdef _why_no_unit(world, city, unit, has)
