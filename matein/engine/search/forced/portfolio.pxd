from matein.engine.search.forced.prover cimport Prover


cdef class Portfolio(Prover):
    cdef Prover first, second

    cdef int take_turns(self, int length, bint attacking) noexcept nogil
    cdef int take_turn(self, Prover prover, int length, bint attacking) noexcept nogil
