cimport cython

from longgame.games.brink.cards cimport pick, points
from longgame.games.brink.state cimport Dossier, Nation, State, Table

cpdef next_incident(State state, deck)
cdef Table _lay_table(nations, history, incident, list order)
cdef _open_incident(State state)
cpdef pay_in(Table table, Nation nation, long amount)
cpdef lower_defcon(Table table)
cpdef open_round(State state)
cdef _turn_crisis(State state, crisis)
cdef _aid_the_poorest(State state)
@cython.locals(places=dict, hand=list, cards=list, start=long, end=long)
cdef list _deal(State state)
cdef _defect(State state)
cdef _spy(State state, role)
@cython.locals(size=long, unseen=long, index=long, other=long, seat=long, place=long)
cdef tuple _reveal(State state, list owners, list known)
