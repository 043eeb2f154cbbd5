cimport cython

cdef class Bonuses:
    cdef tuple _effects
    cdef Bonuses _under
    cdef readonly dict _always, _sometimes
    cdef dict _totals, _parts

    cpdef tuple terms(self, stat)
    @cython.locals(totals=dict)
    cpdef total(self, stat, tags)
    cpdef double factor(self, stat, tags=*) except -1
