from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.game cimport Move


cdef class Deepening(Prover):
    cdef int attack(self, int length, Move hint) noexcept nogil
    cdef int defend(self, int length, Move hint) noexcept nogil
    cdef int after_defence(self, Move move, int length) noexcept nogil
