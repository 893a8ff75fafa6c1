cimport cython
from libc.stdint cimport uint32_t

from matein.engine.mate.board.bitboards cimport KINDS, Bitboard
from matein.engine.mate.board.position cimport Position

ctypedef uint32_t Patch  # the three by three squares around a king, eight bits to a rank

cdef enum:
    CENTRE = 1 << 9
    FAR = 8  # moves in which a man gets wherever it can get at all
    MOST_POSTS = 3 * 64  # a pawn's, with those as a knight and as a queen
    MOST_MEN = 64

cdef struct Post:  # what a man attacks from some square, and the moves that it needs to get there
    Patch attacked
    int moves

cdef struct Posts:  # by rising moves; none is outdone by another
    int size
    Post posts[MOST_POSTS]

cdef struct Reach:  # by moves: where a man can stand as each kind
    Bitboard squares[FAR + 1][KINDS]


cdef Patch patch(Bitboard squares, int centre) noexcept nogil
cdef void fill_reach(Reach* reach, int side, int kind, int square, bint may_capture) noexcept
cdef void add_post(Posts* posts, Patch attacked, int moves) noexcept nogil


@cython.final
cdef class MatingSquares:
    cdef int attacker
    cdef Patch check
    cdef Reach* reaches  # by side, kind and square
    cdef Posts* posts  # by the attacker's kind and square, and the king's square; filled when first needed
    cdef Bitboard anywhere[2][KINDS][64]  # the defender's men, by one or two moves

    # Of the square that is being tried:
    cdef Posts* men[MOST_MEN]
    cdef Patch reserves[MOST_MEN + 1]  # all that this man and the later ones can attack
    cdef Patch near[2]  # what the defender can block in one move, and in two
    cdef int size, spare

    cdef Bitboard narrow(self, Position* position, Bitboard squares, int plies) noexcept nogil
    cdef Bitboard last_targets(self, Position* position) noexcept nogil
    cdef bint is_possible(self, Position* position, int king, int moves, Bitboard* blockable) noexcept nogil
    cdef Posts* posts_of(self, int kind, int square, int king) noexcept nogil
    cdef bint can_block(self, Patch open) noexcept nogil
    cdef bint can_cover(self, int man, int moves, Patch open) noexcept nogil
