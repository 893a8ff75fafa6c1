from libc.stdint cimport int64_t

from matein.engine.search.run cimport Run


cdef class Landscape:
    cdef Run run
    cdef object problem, measure, best
    cdef double least_cost, best_cost
    cdef int64_t held, state_bytes
    cdef bint done

    cdef object first_state(self)
    cdef double cost(self, object state) except? -1
    cdef object outcome(self)
