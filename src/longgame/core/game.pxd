cdef bint _among(audience, roles) except -1
