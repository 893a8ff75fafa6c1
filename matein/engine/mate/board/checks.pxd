from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef struct Checks:
    Bitboard targets[16]  # by a move's kind
    Bitboard unveilers  # the pieces that may discover a check

cdef void find_checks(Position* position, Checks* checks) noexcept nogil
cdef bint seems_to_check(Position* position, Checks* checks, Move move) noexcept nogil
cdef int keep_checks(Position* position, Move* moves, int size) noexcept nogil
