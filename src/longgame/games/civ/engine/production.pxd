cimport cython

from longgame.games.civ.engine.economy cimport harvest, inflated, output, present_tags, turns_for
from longgame.games.civ.engine.world cimport World

cdef frozenset _FOR_SALE

cpdef cost_of(empire, item)
cpdef rate_of(World world, city, item, production=*)
cpdef turns_to_pay(World world, city, item, cost)
cpdef prices_of(World world, city, item, cost)
cpdef district_slots(World world, city)
cpdef route_capacity(World world, empire)
@cython.locals(tags=frozenset, built=frozenset)
cpdef available(World world, city, bint for_sale=*)
cdef list _catalogue(World world, empire)
cpdef why_unavailable(World world, city, item, earlier)
cdef _why_unknown(World world, empire, item)
cdef _why_not_here(World world, city, frozenset tags, item, tuple earlier)
cdef _why_no_unit(World world, city, unit, has)
cpdef why_not_now(World world, city, item, earlier=*)
