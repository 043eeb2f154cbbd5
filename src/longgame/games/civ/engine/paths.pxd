from longgame.games.civ.engine.world cimport World

cdef class Passage:
    cdef readonly World world
    cdef readonly object unit, chart, full
    cdef readonly list costs, closed
    cdef dict _cities

    cpdef bint is_barred(self, place) except -1
    cpdef cost(self, start, end)
