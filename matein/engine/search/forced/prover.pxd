from libc.stdint cimport uint64_t

from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.table cimport Entry, Table
from matein.engine.search.game cimport Game, Move


cdef class Prover:
    cdef readonly Game game
    cdef public Budget budget
    cdef readonly Table table
    cdef readonly Move best
    cdef readonly long long peak_frontier

    cdef int wins(self, int length) noexcept nogil
    cdef int loses(self, int length) noexcept nogil
    cdef int ending(self, bint attacking) noexcept nogil
    cdef int won_already(self) noexcept nogil
    cdef int shortcut(self, int length) noexcept nogil
    cdef int recall(self, uint64_t key, int length, Entry* entry) noexcept nogil
    cdef uint64_t key(self, int length, bint attacking) noexcept nogil


cdef void put_first(Move* moves, int count, Move move) noexcept nogil


cdef inline uint64_t with_role(uint64_t key, bint attacking) noexcept nogil:
    """Whether the side to move wins and whether it loses are two questions, kept under two keys."""
    return key if attacking else ~key
