cimport cython

cdef class Position:
    cdef public object _phase, _centers
    cdef public dict _units, _occupiers, _dislodged
    cdef dict _due, _listings

    cpdef adjustment(self, power)
    cpdef dict _adjustments(self)
    @cython.locals(orders=list)
    cpdef dict legal_orders(self, power)
    @cython.locals(orders=list, listed=dict)
    cpdef list exact_orders(self, power, texts)
    cdef dict _listing(self, power)
    @cython.locals(listings=dict)
    cdef dict _list_orders(self)
