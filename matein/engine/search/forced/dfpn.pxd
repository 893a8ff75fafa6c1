from libc.stdint cimport uint64_t

from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.game cimport Branch


cdef class ProofNumber(Prover):
    cdef public float patience

    cdef int solve(self, int length, bint attacking) noexcept nogil
    cdef void search(self, Branch* node, int length, bint attacking, float own_limit, float other_limit) noexcept nogil
    cdef int expand(self, uint64_t label, int length, bint attacking, Branch* children) noexcept nogil
    cdef void look_up(self, Branch* children, int count, int length, bint attacking) noexcept nogil
    cdef Branch* summarise(self, Branch* node, Branch* children, int count, bint attacking, float* second) noexcept nogil
    cdef void remember(self, Branch* node, int length, bint attacking, long long nodes) noexcept nogil


cdef float tamed(float number) noexcept nogil
cdef float cost(Branch* branch, bint attacker) noexcept nogil
