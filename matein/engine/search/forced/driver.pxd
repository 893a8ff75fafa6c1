from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.game cimport Game, Move


cdef class Driver:
    cdef readonly Prover prover
    cdef readonly Game game
    cdef readonly Budget budget

    cpdef int attempt(self, int length, bint attacking) except? -3
    cdef int ask(self, int length, bint attacking) except? -3
    cdef Move longest_defence(self, int length, bint shortest) except? 0
    cpdef list moves(self)
    cpdef void play(self, Move move)
    cpdef void undo(self)
