cimport cython
from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.budget cimport Budget

cdef enum:
    CELLS = 1024
    RING_SLOTS = 32768

cdef struct Slot:  # a packed entry. Half written, it matches no key, so threads need no lock
    uint64_t lock  # key ^ data
    uint64_t data

cdef struct Ring:  # may lose or repeat a slot when it overflows, or when threads race
    Slot slots[RING_SLOTS]
    uint64_t written, read


@cython.final
cdef class Link:
    cdef readonly int part, parts
    cdef bint has_newcomer
    cdef Budget budget
    cdef object name, topic
    cdef dict others, spent
    cdef Ring outbox, inbox, archive
    cdef uint64_t here[CELLS]
    cdef uint64_t elsewhere[CELLS]

    cdef void tell(self, Slot slot, int64_t effort) noexcept nogil
    cdef bint hear(self, Slot* slot) noexcept nogil
    cdef void occupy(self, uint64_t key, bint busy) noexcept nogil
    cdef bint is_here(self, uint64_t key) noexcept nogil
    cdef bint is_contested(self, uint64_t key) noexcept nogil
    cdef bint is_mine(self, uint64_t key) noexcept nogil
    cdef void take_roll(self)


cdef void push(Ring* ring, Slot slot) noexcept nogil
cdef bint pop(Ring* ring, Slot* slot) noexcept nogil
cdef bytes drain(Ring* ring)
