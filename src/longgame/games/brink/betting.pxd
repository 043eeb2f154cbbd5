from longgame.games.brink.dealer cimport lower_defcon, pay_in
from longgame.games.brink.state cimport Nation, Table

cpdef act(Table table, role, legal, call)
cdef _raise(Table table, role, long amount, long cost)
cdef _fold(Table table, role, long fee)
cdef _note_habits(Nation nation, legal, call)
