from libc.stdint cimport uint64_t

from matein.engine.search.game cimport Game

cdef extern from *:
    int count_bits "__builtin_popcountll"(unsigned long long bits) noexcept nogil

cdef enum:
    COLUMNS = 7
    ROWS = 6
    CELLS = 42
    STRIDE = 7  # bits for a column: its rows from the bottom, and a spare one on top


cdef class Board(Game):
    cdef int ply
    cdef uint64_t own[CELLS + 1]  # the discs of the side to move, at each ply
    cdef uint64_t taken[CELLS + 1]

    cdef bint is_lost(self) noexcept nogil


cdef uint64_t completing(uint64_t discs) noexcept nogil
cdef uint64_t beside(uint64_t discs, int step) noexcept nogil
cdef uint64_t column_bits(int column) noexcept nogil
