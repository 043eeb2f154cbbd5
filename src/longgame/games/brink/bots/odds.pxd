cimport cython

from longgame.games.brink.cards cimport points
from longgame.games.brink.state cimport Nation, Table

cpdef double raise_rate(Nation nation) except -1
@cython.locals(
    table=Table, hand=list, seen=dict, rival=Nation,
    lead=double, swing=double, if_good=double, if_bad=double, margin=double, spread=double,
)
cpdef winning_chance(view)
@cython.locals(table=Table)
cpdef danger(view)
@cython.locals(peace=double)
cpdef menace(view)
cpdef list rivals(view)
cdef _trigger_finger(view, role, Nation rival)
