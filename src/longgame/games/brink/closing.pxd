from longgame.games.brink.cards cimport points
from longgame.games.brink.state cimport State

cpdef showdown(State state)
cpdef walkover(State state)
cdef _award(State state, dict hands)
cdef _end(State state, dict hands, dict lost)
