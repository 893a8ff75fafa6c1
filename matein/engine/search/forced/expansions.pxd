cimport cython
from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.game cimport Branch, Game

cdef enum:
    SHELVES = 8192
    BRANCHES = 131072

cdef struct Shelf:
    uint64_t key
    int64_t start  # counted over all branches ever stored
    int count


@cython.final
cdef class Expansions:
    cdef Shelf* shelves
    cdef Branch* ring
    cdef int64_t stored
    cdef object memory

    cdef int expand(self, Game game, uint64_t key, int length, bint attacking, Branch* out) noexcept nogil
