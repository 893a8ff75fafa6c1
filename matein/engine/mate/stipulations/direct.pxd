cimport cython
from libc.stdint cimport uint64_t

from matein.engine.mate.board.board cimport FIFTY_MOVES, Board
from matein.engine.mate.endings.probe cimport Probe
from matein.engine.mate.guidance.features cimport MoveContext
from matein.engine.mate.stipulations.mate_in_two cimport Refutations
from matein.engine.mate.guidance.ordering cimport History
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Game, Move

cdef enum:
    MAX_PLIES = 640
    ADVICE_SLOTS = 512

cdef struct Advice:
    uint64_t key
    Move move


cdef bint can_ever_mate(Position* position) noexcept nogil


@cython.final
cdef class DirectMate(Game):
    cdef Position* stack
    cdef Position* position
    cdef Move played[MAX_PLIES]  # by the ply that it leads to
    cdef readonly int ply
    cdef readonly bint chess960, draw_rules
    cdef bint root_claim, restricts_defences
    cdef uint64_t repeated[FIFTY_MOVES]
    cdef int repeated_count
    cdef Move first_moves[512]
    cdef int first_count
    cdef Advice advice[ADVICE_SLOTS]
    cdef History history[2]
    cdef Refutations refutations[2]
    cdef Probe endings
    cdef object adviser

    cpdef bint start_at(self, Board board) except -1
    cpdef tuple subject(self)
    cdef bint is_ending(self) noexcept nogil
    cdef int within(self, int least, int length) noexcept nogil
    cdef bint is_claimable(self) noexcept nogil
    cdef void describe_last_move(self, int length, bint attack, MoveContext* context) noexcept nogil
    cdef Move advised_defence(self, int length) noexcept nogil
    cdef Move advised(self) noexcept nogil
    cdef bint is_restricted(self) noexcept nogil
    cdef int allowed_moves(self, bint attacking, Move* out) noexcept nogil
    cpdef str san(self, Move move)
    cpdef str uci(self, Move move)
    cpdef bint in_check(self) noexcept
