cimport cython

from longgame.games.brink.legal cimport Legal

@cython.locals(legal=Legal)
cpdef random_move(view, random)
cdef _one_of(tuple choices, random)
@cython.locals(pool=list, place=long, _=long)
cdef list _some_of(tuple choices, random)
@cython.locals(bits=long, number=long)
cdef long _below(long count, random) except -1
