cimport cython

from longgame.games.civ.engine.world cimport World

cdef dict _RESOURCES

cpdef stat(World world, unit, name)
cpdef full_moves(World world, unit)
cpdef is_embarked(World world, unit)
@cython.locals(layer=dict)
cpdef birthplace(World world, owner, kind, near)
cpdef first_free(World world, owner, kind, places)
cdef _welcomes(World world, owner, domain, place)
cpdef resources_needed(World world, empire, kind)
cpdef shortage(World world, empire, kind)
cpdef successor(World world, empire, kind)
