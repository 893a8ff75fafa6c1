from libc.stdint cimport int64_t

from matein.engine.search.budget cimport Budget


cdef class Run:
    cdef readonly Budget budget
    cdef readonly object trace
    cdef public int64_t peak_frontier
    cdef int64_t next_turn
    cdef object seed, generator

    cdef bint spend(self, int64_t frontier) noexcept
    cdef void give_way(self) noexcept nogil
    cdef void report(self, object state, object cost, int64_t frontier)


cdef class Array:
    cdef void* items
    cdef int64_t capacity, item_size

    cdef void reserve(self, int64_t count)
    cdef int64_t size(self) noexcept nogil
