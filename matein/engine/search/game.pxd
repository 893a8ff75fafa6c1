from libc.stdint cimport uint32_t, uint64_t

ctypedef uint32_t Move  # the game's own code for a move, from 1 to 65535

cpdef enum:
    NO_MOVE = 0
    MAX_MOVES = 512  # in one position; a board of queens stays below it
    MAX_LENGTH = 120  # the longest forced win, in the winner's moves

cdef enum:  # how a finished game ended, for the side to move
    LOSS = -1
    DRAW = 0
    WIN = 1

cpdef enum:  # answers to "a win within n moves?"; one of 0 or more is the length proved
    REFUTED = -1
    UNDECIDED = -2

cdef struct Branch:  # a move, with what the game can tell about it before it is searched
    uint64_t key  # of the position it leads to
    float proof  # estimated work to prove the attacker's win there
    float disproof  # and to refute it
    float weight  # multiplies the number of the side that makes the move, also once a search has revised that
    Move move
    int verdict  # a length, REFUTED or UNDECIDED


cdef class Game:
    cdef public int shortcut_length

    cdef int moves(self, Move* out) noexcept nogil
    cdef void play(self, Move move) noexcept nogil
    cdef void undo(self) noexcept nogil
    cdef int result(self) noexcept nogil
    cdef uint64_t key(self, int length) noexcept nogil
    cdef double evaluate(self) noexcept nogil

    cdef int shortcut(self, int length, Move* winner) noexcept nogil
    cdef int known_win(self, int length, Move* winner) noexcept nogil
    cdef Move sure_defence(self, int length) noexcept nogil
    cdef int attacks(self, int length, Move* out) noexcept nogil
    cdef int defences(self, int length, Move* out) noexcept nogil
    cdef int steps(self, int left, Move* out) noexcept nogil
    cdef uint64_t key_after(self, Move move, int length) noexcept nogil
    cdef void reward(self, Move move, int length, bint attacking) noexcept nogil
    cdef int branches(self, int length, bint attacking, Branch* out) noexcept nogil
