cimport cython
from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.game cimport MAX_MOVES, Branch, Game

cdef enum:
    SHELVES = 8192
    BRANCHES = 131072
    RING = BRANCHES + MAX_MOVES  # the branches of one position never wrap around

cdef struct Shelf:
    uint64_t key
    int64_t start  # counted over all branches ever stored
    int count

cdef struct Store:
    Shelf shelves[SHELVES]
    Branch ring[RING]


@cython.final
cdef class Expansions:
    cdef Store* store
    cdef int64_t stored

    cdef int expand(self, Game game, uint64_t key, int length, bint attacking, Branch* out) noexcept nogil
