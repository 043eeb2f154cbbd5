cimport cython

cdef class Grid:
    cdef readonly long width, height, size
    cdef readonly list rows, diagonals, neighbours
    cdef dict _discs, _fringes

    @cython.locals(across=long, up=long)
    cpdef long distance(self, long a, long b) except -1
    cpdef tuple within(self, long place, long radius)

@cython.locals(length=long, inside=bint)
cpdef list runs(list places)
