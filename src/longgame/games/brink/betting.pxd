cimport cython

from longgame.games.brink.dealer cimport lower_defcon, pay_in
from longgame.games.brink.legal cimport Legal, aim
from longgame.games.brink.state cimport Nation, Table

@cython.locals(had=long, left=long, amount=long)
cpdef act(Table table, role, Legal legal, call)
@cython.locals(seat=long)
cdef _raise(Table table, role, long amount, long cost)
cdef _fold(Table table, role, long fee)
cdef _declare_launch(Table table, role, targets)
cdef _note_habits(Nation nation, Legal legal, action)
