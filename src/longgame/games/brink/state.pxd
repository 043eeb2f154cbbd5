# The fields stand in the order of state.py, since a compiled class takes its arguments in this one.

cdef class Nation:
    cdef public object edge
    cdef public long influence, cities, fell, began_with, paid, raised
    cdef public bint has_acted
    cdef public long turns, raises, turns_at_brink, launches
    cpdef gain(self, long amount)

cdef class Table:
    cdef public dict[object, Nation] nations
    cdef public list history
    cdef public long incident
    cdef public tuple order
    cdef public list still_in, to_act
    cdef public long round, defcon, stake, pot, fees
    cdef public list crises
    cdef public long treaties
    cdef public list shown, exposed
    cdef public object launch
    cdef public bint ended

cdef class Dossier:
    cdef public list hand, spied
    cdef public object response
    cdef public list diary, scored
    cdef public dict credit_of, credit_with

cdef class State:
    cdef public Table table
    cdef public dict[object, Dossier] dossiers
    cdef public object deck
    cdef public list pledges, log
    cdef public dict read
