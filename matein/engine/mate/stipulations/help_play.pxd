cimport cython

from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.stipulations.chess_game cimport MAX_PLIES, ChessGame
from matein.engine.mate.stipulations.mating_squares cimport MatingSquares
from matein.engine.search.game cimport Move


@cython.final
cdef class HelpPlay(ChessGame):
    cdef bint stalemate, prunes
    cdef MatingSquares bound
    cdef Bitboard squares[MAX_PLIES]  # by ply: where the king may still be mated

    cdef int keep_last_moves(self, Bitboard squares, Move* moves, int size) noexcept nogil
