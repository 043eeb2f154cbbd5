cimport cython

cdef class Battle:
    cdef public object occupiers
    cdef public dict moves, moved, targets, convoyed, dislodged, attackers, backing
    cdef public set stranded, paradoxical
    cdef public list supports

    cpdef bint matches(self, order) except -1
    cpdef bint head_to_head(self, origin) except -1
    cpdef bint contests(self, origin) except -1
    @cython.locals(strength=long, head_to_head=bint, supported=bint)
    cpdef obstacle(self, origin, help_for, help_against)
    cpdef list rivals(self, origin, long strength, backing)
    @cython.locals(attackers=dict)
    cdef dict _attackers_without(self, armies)
    cdef list _cutters(self, support, attackers)
    cdef dict _backing(self, attackers)
    @cython.locals(supporters=list)
    cdef _settle_supports(self)
    @cython.locals(waiting=list)
    cdef _settle_moves(self)

cpdef supported_province(support)
