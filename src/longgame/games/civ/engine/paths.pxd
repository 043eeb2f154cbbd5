cimport cython

from longgame.games.civ.api.grid cimport Grid

cdef class Passage:
    cdef readonly object world, unit, chart, full
    cdef readonly list costs, closed
    cdef dict _cities

    cpdef bint is_barred(self, place) except -1
    cpdef cost(self, start, end)
