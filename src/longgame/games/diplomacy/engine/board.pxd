cimport cython

from longgame.games.diplomacy.engine.movement cimport Battle
from longgame.games.diplomacy.engine.position cimport Position
from longgame.games.diplomacy.notation.sheet cimport read_orders

cdef class Board(Position):
    cdef public object _refused, _report, _results

    @cython.locals(battle=Battle, units=dict, occupiers=dict)
    cdef Board _after_movement(self, list orders)
    cdef Board _end_season(self, dict units, dict occupiers, report)
    @cython.locals(board=Board)
    cdef Board _next(self, phase, dict units, dict occupiers, report, dislodged=*)
