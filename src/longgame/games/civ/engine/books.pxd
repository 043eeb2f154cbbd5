from longgame.games.civ.rules.effects cimport Bonuses

cdef class Books:
    cdef object _empire, _state, _setup, _tiles
    cdef readonly set known
    cdef readonly dict harvests, outputs, tasks, chores, renowns
    cdef public object catalogue, totals
    cdef Bonuses _bonuses
    cdef dict _city_bonuses, _unit_bonuses

    cpdef bint knows(self, research) except -1
    cpdef Bonuses of_city(self, city)
    cpdef list ruins(self, city)
    cpdef Bonuses of_unit(self, unit)
    cpdef unit_stat(self, unit, stat)
