cimport cython

from longgame.games.brink.state cimport State, Table

cdef dict _FLYING_ORDER

cpdef list warheads(hand)
cpdef dict strike(State state, launch, responses)
cdef list _disarm(State state, launch, list arms)
cdef _raise_shields(State state, list flying)
@cython.locals(blast=dict, landed=dict, fallout=long, loss=long)
cdef tuple _land(Table table, list flying)
