from longgame.games.brink.betting cimport act
from longgame.games.brink.closing cimport showdown, walkover
from longgame.games.brink.dealer cimport open_round
from longgame.games.brink.legal cimport check_act, legal_moves
from longgame.games.brink.state cimport State

cpdef tuple to_decide(State state)
cpdef bint has_ended(State state) except -1
cpdef decide(State state, role, call)
cpdef list unread(State state, role)
cdef _take_turn(State state, role, call)
cdef _answer_launch(State state, role, call)
cpdef trim_log(State state)
