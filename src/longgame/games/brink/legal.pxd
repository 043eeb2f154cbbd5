cimport cython

from longgame.games.brink.state cimport Table

cdef tuple _RAISES

cdef class Legal:
    cdef public tuple actions
    cdef public long price, fee
    cdef public tuple amounts, targets
    cdef public bint forced

@cython.locals(influence=long, owed=long, fee=long, price=long, spare=long)
cpdef Legal legal_moves(Table table, role)
cpdef tuple rivals_in(Table table, role)
cpdef check_act(Legal legal, hand, call)
cpdef check_response(Legal legal, call)
cpdef tuple aim(Legal legal, targets)
cdef _check_targets(Legal legal, targets)
