from matein.engine.mate.bitboards cimport Bitboard
from matein.engine.mate.position cimport Position
from matein.engine.search.game cimport Move

cdef struct Net:  # how the attacker's pieces stand to the defending king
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


cdef bint survey(Position* position, Net* net, Suspects* suspects) noexcept nogil
cdef Bitboard reach(Net* net, int kind, int square) noexcept nogil
cdef Bitboard covering(Net* net, int kind, Bitboard squares) noexcept nogil
cdef Bitboard unguarded_without(Net* net, int piece) noexcept nogil
cdef void suspect_two_steps(Position* position, Net* net, Suspects* suspects, int kind, int origin) noexcept nogil
cdef bint suspect_support(Position* position, Net* net, Suspects* suspects, int kind, int origin, int target) noexcept nogil
cdef bint suspect_preparations(Position* position, Net* net, Suspects* suspects) noexcept nogil
cdef int screen(Position* passed, Move defence, Move* attacks, int size) noexcept nogil
