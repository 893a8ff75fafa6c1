from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.forced.alphabeta cimport Negamax, Frame
from matein.engine.search.game cimport Game, Move
from matein.engine.search.run cimport Array, Run

cdef struct Memo:  # what a search found out about a position
    uint64_t key
    double least  # its score is this or more
    double most
    unsigned short move
    short draft  # plies from there to the horizon
    bint guessed  # whether an evaluation had a part in it


cdef class Minimax:
    cdef Game game
    cdef Run run
    cdef bint guessed
    cdef Array room

    cdef double search(self, int depth, int ply, Move* line) except? 0


cdef class ValueSearch(Negamax):
    cdef Run run
    cdef Array room
    cdef Memo* memos
    cdef uint64_t mask
    cdef int64_t last_guess
    cdef int horizon
    cdef bint to_the_end

    cdef Memo* memo(self, uint64_t key) noexcept nogil
    cdef void grow(self) noexcept nogil
    cdef double score(self, int depth, double alpha, double beta) noexcept
    cdef double solve(self, int depth) noexcept
    cdef list line(self, int depth, double score)
