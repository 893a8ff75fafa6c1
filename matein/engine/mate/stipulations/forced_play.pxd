cimport cython

from matein.engine.mate.board.position cimport Position
from matein.engine.mate.stipulations.chess_game cimport ChessGame
from matein.engine.search.game cimport Move


cdef bint is_met(Position* position, bint stalemate) noexcept nogil
cdef int keep_meeting(Position* position, Move* moves, int size, bint stalemate) noexcept nogil
cdef int count_replies(Position* position, Move move) noexcept nogil


@cython.final
cdef class ForcedPlay(ChessGame):
    cdef bint stalemate, is_reflex
    cdef int victim
    cdef Move escape  # the reply that last failed to meet the stipulation

    cdef bint must_meet(self, Position* position) noexcept nogil
    cdef bint wins_at_once(self, Move move) noexcept nogil
