from longgame.games.brink.state cimport State, Table

cpdef dict strike(State state, launch, responses)
cdef tuple _land(Table table, list flying)
