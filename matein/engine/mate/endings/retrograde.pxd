cimport cython
from libc.stdint cimport uint8_t

from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.endings.layout cimport MATERIALS, Men

cdef extern from *:
    Bitboard flip_ranks "__builtin_bswap64"(Bitboard squares) noexcept nogil

cdef struct Sets:  # for each row of one material, some squares of the defender's king
    Bitboard* won  # the attacker is to move, and mates in time or could capture the king
    Bitboard* lost  # the defender is to move, and is mated in time
    Bitboard* open  # the defender is to move, and is neither lost so far nor stalemated


cdef Bitboard flip_files(Bitboard squares) noexcept nogil
cdef Bitboard occupied_by(Men* men) noexcept nogil
cdef Bitboard guarded_by(Men* men) noexcept nogil
cdef Bitboard legal_squares(Men* men) noexcept nogil
cdef Bitboard targets_of(Men* men, int man) noexcept nogil
cdef Men moved(Men men, int man, int target) noexcept nogil
cdef bint allows_en_passant(Men* men, int man, int target) noexcept nogil


@cython.final
cdef class Analysis:
    cdef Sets sets[MATERIALS]

    cpdef bint defend(self, int material, int length, object buffer) except -1
    cdef Bitboard look_up(self, Men men, bint attacker_moves) noexcept nogil
    cdef Bitboard successes(self, Men* men, int man, int target) noexcept nogil
    cdef Bitboard successes_of_man(self, Men* men, int man, Bitboard* own_row) noexcept nogil
    cdef Bitboard wins(self, Men* men, Bitboard* lost_row) noexcept nogil
    cdef Bitboard escapes(self, Men* men, Bitboard* won_row) noexcept nogil
    cdef void find_wins(self, int material) noexcept nogil
    cdef bint find_losses(self, int material, int length, uint8_t* table) noexcept nogil
