cimport cython
from libc.stdint cimport uint64_t

from matein.engine.mate.board.position cimport Position
from matein.engine.mate.endings.probe cimport Probe
from matein.engine.mate.guidance.features cimport MoveContext
from matein.engine.mate.stipulations.chess_game cimport ChessGame
from matein.engine.mate.stipulations.mate_in_two cimport Refutations
from matein.engine.search.game cimport Move

cdef enum:
    ADVICE_SLOTS = 512

cdef struct Advice:
    uint64_t key
    Move move


cdef bint can_ever_mate(Position* position) noexcept nogil


@cython.final
cdef class DirectMate(ChessGame):
    cdef Advice advice[ADVICE_SLOTS]
    cdef Refutations refutations[2]
    cdef bint any_length
    cdef public Probe endings
    cdef object adviser

    cdef bint is_ending(self) noexcept nogil
    cdef int within(self, int least, int length) noexcept nogil
    cdef void describe_last_move(self, int length, bint attack, MoveContext* context) noexcept nogil
    cdef Move advised_defence(self, int length) noexcept nogil
    cdef Move advised(self) noexcept nogil
    cdef int allowed_moves(self, bint attacking, Move* out) noexcept nogil
