from libc.stdint cimport uint8_t, uint16_t, uint64_t

from matein.engine.mate.board.bitboards cimport (
    BISHOP, BOARD, KING, KNIGHT, PAWN, QUEEN, ROOK, Bitboard, bishop_attacks, first, rook_attacks, several,
)
from matein.engine.search.game cimport Move

cdef struct Position:
    Bitboard kinds[6]
    Bitboard sides[2]
    Bitboard checkers
    Bitboard castling  # the rooks that may castle
    uint64_t key  # `make` leaves it as it was: most positions are never looked up
    uint16_t clock  # plies since a capture or a pawn move
    uint8_t kings[2]
    uint8_t turn
    uint8_t en_passant  # the square of a legal capture en passant, or 0
    uint8_t drawn  # a draw can be claimed, which ends the game

cdef enum:  # a move's kind is the piece that moves, PAWN to KING, or one of these
    EN_PASSANT = 6
    CASTLING = 7  # its target is the rook's square
    PROMOTION = 8  # plus the new piece
    PASS = 15

cdef struct Keys:
    uint64_t pieces[2][6][64]
    uint64_t en_passant[64]
    uint64_t turn

cdef Keys KEYS

cdef uint64_t scramble(uint64_t value) noexcept nogil
cdef void complete(Position* position, int en_passant) noexcept nogil
cdef void toggle(Position* position, int side, int kind, int square) noexcept nogil
cdef uint64_t hash_position(Position* position) noexcept nogil
cdef uint64_t hash_rights(Position* position) noexcept nogil
cdef uint64_t hash_move(Position* position, Move move) noexcept nogil
cdef void rehash(Position* position, Move move, Position* after) noexcept nogil
cdef void make(Position* position, Move move, Position* after) noexcept nogil
cdef void make_special(Position* after, Move move, int side) noexcept nogil
cdef Bitboard en_passant_capturers(Position* position, int square) noexcept nogil
cdef void offer_en_passant(Position* position, int square) noexcept nogil


cdef inline Move new_move(int origin, int target, int kind) noexcept nogil:
    return origin | target << 6 | kind << 12

cdef inline int origin_of(Move move) noexcept nogil:
    return move & 63

cdef inline int target_of(Move move) noexcept nogil:
    return move >> 6 & 63

cdef inline int kind_of(Move move) noexcept nogil:
    return move >> 12

cdef inline int castled_king(int king, int rook) noexcept nogil:
    return king & 56 | (6 if rook > king else 2)

cdef inline int castled_rook(int king, int rook) noexcept nogil:
    return king & 56 | (5 if rook > king else 3)

cdef inline Bitboard occupancy(Position* position) noexcept nogil:
    return position.sides[0] | position.sides[1]

cdef inline Bitboard diagonal_movers(Position* position) noexcept nogil:
    return position.kinds[BISHOP] | position.kinds[QUEEN]

cdef inline Bitboard straight_movers(Position* position) noexcept nogil:
    return position.kinds[ROOK] | position.kinds[QUEEN]

cdef inline int piece_at(Position* position, int square) noexcept nogil:
    """The square must be occupied."""
    cdef Bitboard* kinds = position.kinds
    return (
        (kinds[KNIGHT] | kinds[ROOK] | kinds[KING]) >> square & 1
        | ((kinds[BISHOP] | kinds[ROOK]) >> square & 1) << 1
        | ((kinds[QUEEN] | kinds[KING]) >> square & 1) << 2
    )

cdef inline Bitboard attackers(Position* position, int side, int square, Bitboard occupied) noexcept nogil:
    """The pieces of `side` that attack the square, were just `occupied` on the board."""
    return position.sides[side] & occupied & (
        BOARD.pawn[side ^ 1][square] & position.kinds[PAWN]
        | BOARD.squares[square].knight & position.kinds[KNIGHT]
        | BOARD.squares[square].king & position.kinds[KING]
        | bishop_attacks(square, occupied) & diagonal_movers(position)
        | rook_attacks(square, occupied) & straight_movers(position)
    )

cdef inline Bitboard snipers(Position* position, int side, int square) noexcept nogil:
    """The sliders of `side` that would attack the square on an empty board."""
    return position.sides[side] & (
        BOARD.squares[square].bishop & diagonal_movers(position)
        | BOARD.squares[square].rook & straight_movers(position)
    )

cdef inline Bitboard shields(Position* position, int side, int square) noexcept nogil:
    """The pieces of either colour that stand alone between the square and a slider of `side`."""
    cdef Bitboard found = 0, blockers, sliders = snipers(position, side, square)
    while sliders:
        blockers = BOARD.between[square][first(sliders)] & occupancy(position)
        found |= 0 if several(blockers) else blockers
        sliders &= sliders - 1
    return found
