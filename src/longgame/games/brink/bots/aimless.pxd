cimport cython

from longgame.games.brink.legal cimport Legal

@cython.locals(legal=Legal)
cpdef random_move(view, random)
@cython.locals(count=long, bits=long, place=long)
cdef _one_of(tuple choices, random)
