cimport cython

from longgame.games.brink.betting cimport act
from longgame.games.brink.closing cimport exchange, showdown, walkover
from longgame.games.brink.dealer cimport open_round
from longgame.games.brink.legal cimport Legal, aim, check_act, check_response, legal_moves
from longgame.games.brink.state cimport State

cdef dict _ALONE

cpdef tuple to_decide(State state)
cpdef bint has_ended(State state) except -1
cpdef decide(State state, role, call)
cpdef list unread(State state, role)
cdef _take_turn(State state, role, call)
cdef _answer_launch(State state, role, call)
@cython.locals(done=long)
cpdef trim_log(State state)
