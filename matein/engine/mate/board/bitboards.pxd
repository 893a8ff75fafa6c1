# Calls between compiled modules are not inlined, so the one-line look-ups are defined here.
from libc.stdint cimport uint8_t, uint64_t

ctypedef uint64_t Bitboard  # bit 0 is a1, bit 63 is h8

cdef extern from *:
    int count "__builtin_popcountll"(Bitboard squares) noexcept nogil
    int first "__builtin_ctzll"(Bitboard squares) noexcept nogil
    int leading_zeros "__builtin_clzll"(Bitboard squares) noexcept nogil

cdef enum:
    BLACK = 0
    WHITE = 1

cdef enum:
    PAWN = 0
    KNIGHT = 1
    BISHOP = 2
    ROOK = 3
    QUEEN = 4
    KING = 5
    KINDS = 6

cdef struct Square:  # what a piece on it attacks on an empty board
    Bitboard rising, falling, rank, file
    Bitboard bishop, rook, knight, king

cdef struct Geometry:
    Square squares[64]
    Bitboard pawn[2][64]
    Bitboard across[8][64]  # by file and the occupancy of a rank or diagonal: the files reached
    Bitboard along[8][64]  # by rank and the occupancy of a file: the squares reached on the a-file
    Bitboard between[64][64]
    Bitboard line[64][64]  # the whole line through two squares, if there is one
    uint8_t distance[64][64]

cdef Geometry BOARD

cdef Bitboard slide(int square, int file_step, int rank_step, Bitboard occupied) noexcept
cdef void fill_square(int square) noexcept
cdef void fill_sliders(int index) noexcept


cdef inline Bitboard bit(int square) noexcept nogil:
    return <Bitboard>1 << square

cdef inline int last(Bitboard squares) noexcept nogil:
    return 63 - leading_zeros(squares)

cdef inline bint several(Bitboard squares) noexcept nogil:
    return squares & (squares - 1) != 0

cdef inline Bitboard rank_mask(int rank) noexcept nogil:
    return <Bitboard>0xFF << 8 * rank

cdef inline Bitboard file_mask(int file) noexcept nogil:
    return 0x0101010101010101ULL << file

cdef inline Bitboard home_rank(int side) noexcept nogil:
    return rank_mask(0 if side == WHITE else 7)

cdef inline Bitboard light_squares() noexcept nogil:
    return 0x55AA55AA55AA55AAULL

cdef inline Bitboard forward(Bitboard squares, int side) noexcept nogil:
    return squares << 8 if side == WHITE else squares >> 8

cdef inline Bitboard west(Bitboard squares) noexcept nogil:
    return squares >> 1 & 0x7F7F7F7F7F7F7F7FULL

cdef inline Bitboard east(Bitboard squares) noexcept nogil:
    return squares << 1 & 0xFEFEFEFEFEFEFEFEULL

cdef inline Bitboard spread(Bitboard squares) noexcept nogil:
    """The squares and their neighbours."""
    squares |= west(squares) | east(squares)
    return squares | squares << 8 | squares >> 8

cdef inline Bitboard pawn_attacks(Bitboard pawns, int side) noexcept nogil:
    return forward(west(pawns) | east(pawns), side)

cdef inline Bitboard across_index(Bitboard occupied) noexcept nogil:
    return occupied * 0x0202020202020202ULL >> 58

cdef inline Bitboard along_index(Bitboard occupied) noexcept nogil:
    return (occupied & 0x0101010101010101ULL) * 0x0080402010080400ULL >> 58

cdef inline Bitboard across(int square, Bitboard line, Bitboard occupied) noexcept nogil:
    return BOARD.across[square & 7][across_index(occupied & line)] & line

cdef inline Bitboard bishop_attacks(int square, Bitboard occupied) noexcept nogil:
    cdef Square* lines = &BOARD.squares[square]
    return across(square, lines.rising, occupied) | across(square, lines.falling, occupied)

cdef inline Bitboard rook_attacks(int square, Bitboard occupied) noexcept nogil:
    cdef Bitboard along = BOARD.along[square >> 3][along_index(occupied >> (square & 7))] << (square & 7)
    return along | across(square, BOARD.squares[square].rank, occupied)

cdef inline Bitboard attacks(int kind, int side, int square, Bitboard occupied) noexcept nogil:
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == KNIGHT:
        return BOARD.squares[square].knight
    return BOARD.pawn[side][square] if kind == PAWN else BOARD.squares[square].king
