cimport cython

@cython.locals(total=long)
cpdef long points(hand) except -1
@cython.locals(roll=double)
cpdef long pick(deck, long count) except -1
@cython.locals(pool=list, drawn=list, left=long, chance=double, place=long)
cpdef list draw(deck, long count, random)
@cython.locals(cards=list, start=long, size=long, _=long)
cpdef shuffle(random)
