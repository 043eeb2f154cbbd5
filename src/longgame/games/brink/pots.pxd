cimport cython

@cython.locals(floor=long, ceiling=long, matched=long, level=long, prize=long, share=long, odd=long, stake=long)
cpdef share_out(dict paid, dict points, long fees)
