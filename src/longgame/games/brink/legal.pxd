cimport cython

from longgame.games.brink.state cimport Table

@cython.locals(influence=long, owed=long, fee=long, price=long, spare=long)
cpdef legal_moves(Table table, role)
cpdef tuple rivals_in(Table table, role)
cpdef check_act(legal, hand, call)
