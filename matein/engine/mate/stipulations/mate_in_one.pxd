from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move


cdef bint mates(Position* position, Move move) noexcept nogil
cdef Bitboard free_captors(Position* position, int target, Bitboard occupied) noexcept nogil
cdef bint is_parried(Position* position, int origin, int target) noexcept nogil
cdef Bitboard promoters(Position* position, Bitboard occupied) noexcept nogil
cdef Bitboard find_reach(Position* position, Bitboard* reach) noexcept nogil
cdef void find_covers(Bitboard flights, int side, Bitboard* covers) noexcept nogil
cdef Bitboard pawn_targets(Position* position, Bitboard pawns) noexcept nogil
cdef Move direct_mate(Position* position, int kind, Bitboard targets) noexcept nogil
cdef Move special_mate(Position* position, Bitboard* covers) noexcept nogil
cdef Move mate_in_one(Position* position) noexcept nogil
