cdef class Bonuses:
    cdef tuple _effects
    cdef Bonuses _under
    cdef readonly dict _always, _sometimes
    cdef dict _totals, _parts

    cpdef total(self, stat, tags)
    cpdef factor(self, stat, tags=*)
