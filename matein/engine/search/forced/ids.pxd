from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.game cimport MAX_MOVES, Move

cdef enum:
    QUEUE_SIZE = 2 * MAX_MOVES  # each move may be put off once


cdef class Deepening(Prover):
    cdef int attack(self, int length, Move hint) noexcept nogil
    cdef int defend(self, int length) noexcept nogil
    cdef bint is_known_defence(self, Move* moves, int count, int length) noexcept nogil
    cdef int after_defence(self, Move move, int length) noexcept nogil
