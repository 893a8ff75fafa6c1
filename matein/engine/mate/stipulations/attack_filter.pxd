from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef struct KingZone:  # how the attacker's pieces stand to the defending king
    int side, king
    Bitboard own, walls  # the walls are the defender's pieces but the king
    Bitboard ring  # the squares around the king that no wall fills
    Bitboard flights  # those of them that are not guarded
    Bitboard single  # and those guarded just once
    Bitboard allowed  # where a mating move may go, should the attacker be in check
    Bitboard openers
    Bitboard guards[64]  # by piece: what it guards of the ring
    Bitboard opens[64]  # by opener: what a slider behind it may guard once it has gone

cdef struct Suspects:  # the targets of the moves that may prepare a mate
    Bitboard by_kind[6]
    Bitboard by_origin[64]


cdef bint map_guards(Position* position, KingZone* zone, Suspects* suspects) noexcept nogil
cdef Bitboard reach(KingZone* zone, int kind, int square) noexcept nogil
cdef Bitboard covering(KingZone* zone, int kind, Bitboard squares) noexcept nogil
cdef Bitboard unguarded_without(KingZone* zone, int piece) noexcept nogil
cdef void suspect_two_steps(Position* position, KingZone* zone, Suspects* suspects, int kind, int origin) noexcept nogil
cdef bint suspect_support(Position* position, KingZone* zone, Suspects* suspects, int kind, int origin, int target) noexcept nogil
cdef bint suspect_preparations(Position* position, KingZone* zone, Suspects* suspects) noexcept nogil
cdef int filter_attacks(Position* passed, Move defence, Move* attacks, int size) noexcept nogil
