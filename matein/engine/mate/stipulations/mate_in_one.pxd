from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move


cdef bint mates(Position* position, Move move) noexcept nogil
cdef Bitboard free_captors(Position* position, int target, Bitboard occupied) noexcept nogil
cdef bint is_parried(Position* position, int origin, int target) noexcept nogil
cdef bint may_cover(Position* position, int kind, int origin, int target, Bitboard flights) noexcept nogil
cdef Bitboard promoters(Position* position, Bitboard occupied) noexcept nogil
cdef Move special_mate(Position* position, Bitboard flights) noexcept nogil
cdef int direct_checks(Position* position, Move* out, Bitboard* guarded) noexcept nogil
cdef Move mate_in_one(Position* position) noexcept nogil
