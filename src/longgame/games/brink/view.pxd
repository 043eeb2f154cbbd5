from longgame.games.brink.legal cimport legal_moves
from longgame.games.brink.state cimport State

cpdef view_of(State state, role, incidents)
