from libc.stdint cimport int64_t, uint8_t, uint16_t

from matein.engine.search.forced.prover cimport Prover

cdef struct QueuedNode:
    int parent
    uint16_t move
    uint16_t open  # children not yet decided
    uint8_t ply
    uint8_t longest  # of the wins below
    uint8_t decided


cdef class BreadthFirst(Prover):
    cdef QueuedNode* nodes
    cdef int64_t size, capacity
    cdef int path[256]
    cdef int ply, length, verdict
    cdef bint attacking

    cdef int search(self, int length, bint attacking) noexcept nogil
    cdef bint is_attacking(self, int ply) noexcept nogil
    cdef int length_at(self, int ply) noexcept nogil
    cdef bint is_needed(self, int index) noexcept nogil
    cdef void go_to(self, int index) noexcept nogil
    cdef int glance(self, int ply) noexcept nogil
    cdef void expand(self, int index) noexcept nogil
    cdef bint make_room(self, int count) noexcept nogil
    cdef void decide(self, int index, int verdict) noexcept nogil
