from matein.engine.search.forced.ids cimport Deepening
from matein.engine.search.forced.prover cimport Prover


cdef class Dealer(Deepening):
    cdef Prover inner
