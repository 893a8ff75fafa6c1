from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.game cimport Game, Move


cdef class Driver:
    cdef readonly Prover prover
    cdef readonly Game game
    cdef readonly Budget budget

    cdef int answer(self, int length, bint attacking) noexcept nogil
    cpdef int ask(self, int length, bint attacking) except -2
    cpdef int prove(self, int length, bint attacking) except -2
    cpdef int shortest(self, int length, bint attacking) except -2
    cpdef list candidates(self, int length)
    cpdef bint wins_with(self, Move move, int length) except -1
    cpdef list line(self, int length, bint attacking, bint shortest)
    cdef Move longest_defence(self, int length, bint shortest) except? 0
    cpdef list moves(self)
    cpdef void play(self, Move move)
    cpdef void undo(self)
