cimport cython

from longgame.games.civ.rules.effects cimport Bonuses

cdef class Books:
    cdef object _empire, _state, _setup, _tiles
    cdef readonly set known
    cdef readonly dict harvests, outputs, tasks, renowns
    cdef public object totals
    cdef Bonuses _bonuses
    cdef dict _city_bonuses, _unit_bonuses, _catalogues

    cpdef bint knows(self, research) except -1
