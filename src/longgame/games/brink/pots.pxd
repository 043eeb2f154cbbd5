cimport cython

@cython.locals(floor=long, ceiling=long, matched=long, level=long, prize=long, share=long, odd=long)
cpdef share_out(paid, points, fees)
