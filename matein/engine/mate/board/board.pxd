cimport cython

from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cpdef enum:
    FIFTY_MOVES = 100  # plies

cdef struct Ply:
    Position position
    Move move  # that led to it
    int clock  # the position's own stops short of overflowing


@cython.final
cdef class Board:
    cdef Ply* plies
    cdef Position* position
    cdef int capacity, first_ply
    cdef readonly int played
    cdef readonly bint chess960, is_reachable

    cdef void start(self, Position* position, int clock, int number)
    cdef void reserve(self, int plies)
    cpdef Board copy(self)
    cpdef void push(self, Move move)
    cpdef Move pop(self) except 0
    cpdef bint is_check(self) noexcept
    cpdef bint is_over(self) noexcept
    cpdef bint is_checkmate(self) noexcept
    cpdef str fen(self)
    cpdef str san(self, Move move)
    cpdef str uci(self, Move move)
    cpdef long long perft(self, int depth)
    cpdef int reversible(self) noexcept
    cpdef int occurrences(self, int back) noexcept
    cpdef list repeated(self)
