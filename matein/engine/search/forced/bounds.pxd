from matein.engine.search.forced.driver cimport Driver


cdef class LengthBounds:
    cdef readonly int limit, refuted, proved
    cdef readonly bint attacking, wants_shortest, is_shortest
    cdef readonly list line
    cdef long long turn

    cpdef bint is_settled(self) noexcept
    cpdef void raise_lower(self, Driver driver, long long nodes, object report)
    cpdef void reduce_upper(self, Driver driver, int reach, long long nodes, object report)
    cdef bint try_length(self, Driver driver, int length, object report) except -1
