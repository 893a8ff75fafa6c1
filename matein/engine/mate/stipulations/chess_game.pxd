from libc.stdint cimport uint64_t

from matein.engine.mate.board.board cimport FIFTY_MOVES, Board
from matein.engine.mate.board.position cimport Position
from matein.engine.mate.guidance.ordering cimport History
from matein.engine.search.game cimport MAX_MOVES, Game, Move

cdef enum:
    MAX_PLIES = 640


cdef class ChessGame(Game):
    cdef Position* stack
    cdef Position* position
    cdef Move played[MAX_PLIES]  # by the ply that it leads to
    cdef readonly int ply
    cdef readonly bint chess960, draw_rules
    cdef readonly bint defender_ends  # the stipulation is met by a move of the defender
    cdef bint root_claim, restricts_defences
    cdef uint64_t repeated[FIFTY_MOVES]
    cdef int repeated_count
    cdef Move first_moves[MAX_MOVES]
    cdef int first_count
    cdef History history[2]

    cpdef bint start_at(self, Board board) except -1
    cpdef tuple subject(self)
    cdef bint is_claimable(self) noexcept nogil
    cdef bint is_restricted(self) noexcept nogil
    cdef int open_moves(self, bint attacking, Move* out) noexcept nogil
    cpdef str san(self, Move move)
    cpdef str uci(self, Move move)
    cpdef bint in_check(self) noexcept
