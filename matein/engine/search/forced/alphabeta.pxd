from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.forced.table cimport Table
from matein.engine.search.game cimport Game, Move

cdef enum:
    WON = 100000  # a win in p plies scores WON - p, a loss the negative; guesses lie between -1 and 1
    BEYOND = 200000  # more than any score

cdef struct Frame:  # a position being searched; its scores are the side to move's, counted from here
    double alpha
    double beta
    double score  # alpha if it is that or less, beta if it is that or more
    uint64_t key
    int64_t first_node  # the budget's count on entry
    int depth  # plies left
    int ply  # plies from the root
    Move best  # the move that reached the score
    Move hint  # a legal move to try first


cdef class Negamax:
    cdef Game game
    cdef Budget budget
    cdef Move best
    cdef int deepest

    cdef double search(self, int depth, double alpha, double beta, int ply) noexcept nogil
    cdef void expand(self, Frame* node) noexcept nogil
    cdef bint cuts_off(self, Frame* node, Move move) noexcept nogil
    cdef bint recall(self, Frame* node) noexcept nogil
    cdef int candidates(self, Frame* node, Move* out) noexcept nogil
    cdef double leaf(self, Frame* node) noexcept nogil
    cdef void remember(self, Frame* node) noexcept nogil


cdef class WinSearch(Negamax):
    cdef Table table
    cdef bint root_attacks

    cdef int verdict(self, int length, bint attacking) noexcept nogil
    cdef bint attacking(self, Frame* node) noexcept nogil
    cdef int length(self, Frame* node) noexcept nogil
    cdef bint look_up(self, Frame* node) noexcept nogil


cdef class AlphaBeta(Prover):
    cdef WinSearch search

    cdef int ask(self, int length, bint attacking) noexcept nogil


cdef int plies_of(int length, bint attacking) noexcept nogil
cdef double win_in(int length, bint attacking) noexcept nogil
cdef int length_of(double score) noexcept nogil


cdef inline double delayed(double score, int plies) noexcept nogil:
    """The score as seen so many plies earlier: wins and losses are further off, guesses stay."""
    return score - plies if score > 1 else score + plies if score < -1 else score
