cimport cython

from longgame.games.brink.cards cimport points
from longgame.games.brink.pots cimport share_out
from longgame.games.brink.state cimport State
from longgame.games.brink.strike cimport strike

cpdef showdown(State state)
cpdef walkover(State state)
cpdef exchange(State state, launch, responses)
@cython.locals(won=dict, returned=dict)
cdef _award(State state, dict hands)
cdef _honour_treaties(State state)
cdef _end(State state, dict hands, dict lost)
