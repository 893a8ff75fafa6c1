from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef enum:
    ANY_PIECE = -1
    AMBIGUOUS = -1

cpdef str square_name(int square)
cpdef int square_named(str name) except -1
cdef int destination(Move move, bint chess960) noexcept
cdef int find_move(Position* position, int piece, Bitboard origins, int target, int promotion, bint chess960) noexcept
cdef str write_uci(Move move, bint chess960)
cdef str write_san(Position* position, Move move)
cdef str distinguish(Position* position, Move move)
