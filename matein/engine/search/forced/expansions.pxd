cimport cython
from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.game cimport MAX_MOVES, Branch

cdef enum:
    SHELVES = 16384
    BRANCHES = 262144
    RING = BRANCHES + MAX_MOVES  # the branches of one position never wrap around

cdef struct Shelf:
    uint64_t label
    int64_t start  # counted over all branches ever stored
    int count

cdef struct Storage:
    Shelf shelves[SHELVES]
    Branch ring[RING]


@cython.final
cdef class Expansions:
    cdef object pages
    cdef Storage* store
    cdef int64_t first, stored
    cdef PyThread_type_lock lock

    cdef void reset(self) noexcept
    cdef Shelf* find(self, uint64_t label) noexcept nogil
    cdef int read(self, uint64_t label, Branch* out) noexcept nogil
    cdef void write(self, uint64_t label, Branch* branches, int count) noexcept nogil


cdef inline uint64_t label_for(uint64_t key, int length, bint attacking) noexcept nogil:
    return key ^ 0x9E3779B97F4A7C15ULL * (2 * length + attacking)
