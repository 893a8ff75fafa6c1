cimport cython
from libc.stdint cimport int64_t, uint64_t

from matein.engine.mate.features cimport Step
from matein.engine.mate.mate_in_two cimport Refutations
from matein.engine.mate.ordering cimport History
from matein.engine.mate.position cimport Position
from matein.engine.search.game cimport Game, Move

cdef enum:
    MAX_PLIES = 640
    FIFTY_MOVES = 100  # plies
    ADVICE_SLOTS = 512

cdef struct Advice:
    uint64_t key
    Move move


@cython.final
cdef class ChessGame(Game):
    cdef Position stack[MAX_PLIES]
    cdef Position* position
    cdef Move played[MAX_PLIES]  # by the ply that it leads to
    cdef readonly int ply
    cdef readonly bint chess960, draw_rules
    cdef bint root_claim
    cdef uint64_t repeated[FIFTY_MOVES]
    cdef int repeated_count
    cdef Move first_moves[512]
    cdef int first_count
    cdef Advice advice[ADVICE_SLOTS]
    cdef History history[2]
    cdef Refutations refutations[2]

    cdef void read_history(self, object board)
    cdef bint is_claimable(self) noexcept nogil
    cdef void recount(self, int length, bint attack, Step* step) noexcept nogil
    cdef Move advised(self) noexcept nogil
    cdef bint is_restricted(self) noexcept nogil
    cdef int allowed_moves(self, bint attacking, Move* out) noexcept nogil
    cdef int64_t count_leaves(self, int depth) noexcept nogil
    cpdef Move encode(self, object move) except 0
    cpdef object decode(self, Move move)
    cpdef str san(self, Move move)
    cpdef str uci(self, Move move)
    cpdef bint in_check(self) noexcept
