from longgame.games.civ.api.grid cimport Grid
from longgame.games.civ.engine.books cimport Books

cdef class World:
    cdef readonly object setup, seed, state, majors
    cdef readonly Grid grid
    cdef readonly dict[object, Books] books
    cdef readonly dict empires, cities, claims, soldiers, civilians
    cdef readonly list tiles, civs, city_states, charts
    cdef public object results
    cdef list _log
    cdef dict _neighbours, _flocks

    cpdef bint at_war(self, player, other) except -1
    cpdef layer_of(self, kind)
    cpdef occupant(self, place)
    cpdef bint sees(self, player, place) except -1
    cpdef known_tiles(self, player)
