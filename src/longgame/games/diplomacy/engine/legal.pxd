cimport cython

cdef _listed(order)
@cython.locals(indices=list, orders=dict, listing=list, own=list, some=tuple)
cpdef list movement_orders(units)
@cython.locals(linked=dict)
cdef list _embarkations(units)
