from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef struct MoveSet:  # the moves of one piece, or of all the pawns that step one way
    Bitboard targets
    int base  # a move's code is base + target * factor
    int factor

cdef struct MoveSets:
    int size
    Bitboard flights  # the king's steps, which are among the sets too
    MoveSet sets[96]


cdef Bitboard guarded(Position* position, int side, Bitboard occupied) noexcept nogil
cdef Bitboard flights(Position* position, int side) noexcept nogil
cdef void add(MoveSets* found, Bitboard targets, int origin, int kind) noexcept nogil
cdef void add_pawns(MoveSets* found, Bitboard targets, int step) noexcept nogil
cdef void add_pawn_moves(Position* position, Bitboard allowed, Bitboard pinned, MoveSets* found) noexcept nogil
cdef bint can_castle(Position* position, int rook) noexcept nogil
cdef void find_moves(Position* position, MoveSets* found) noexcept nogil
cdef void add_other_moves(Position* position, MoveSets* found) noexcept nogil
cdef int count_moves(MoveSets* found) noexcept nogil
cdef int list_moves(MoveSets* found, Move* out) noexcept nogil
cdef int legal_moves(Position* position, Move* out) noexcept nogil
cdef bint has_moves(Position* position) noexcept nogil
cdef bint is_legal(Position* position, Move move) noexcept nogil
