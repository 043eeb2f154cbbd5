cdef bint _is_audience(audience, roles) except -1
