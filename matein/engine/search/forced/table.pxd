cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.expansions cimport Expansions
from matein.engine.search.game cimport NO_MOVE, Move

cdef extern from *:
    void prefetch "__builtin_prefetch"(const void* address) noexcept nogil

cdef enum:
    NEVER = 127  # `proved` where no win is known
    WAYS = 4  # slots that a key may use: one cache line
    BUSY_CELLS = 16384

cdef struct Entry:  # what is known about a position
    int refuted  # the attacker has no win within this length
    int proved  # and has one within this
    Move move  # the win if the attacker is to move and one is proved; else the move to try first
    int length  # at which the two numbers below were reached; 0 if there are none
    float proof
    float disproof
    int work  # the binary logarithm of the nodes spent here

cdef struct Slot:  # a packed entry. Half written, it matches no key, so threads need no lock
    uint64_t lock  # key ^ data
    uint64_t data

cdef union Number:
    float value
    unsigned int bits


@cython.final
cdef class Table:
    cdef readonly object pages
    cdef Slot* slots
    cdef Budget budget  # of the latest search
    cdef Expansions expansions
    cdef uint64_t mask, max_mask
    cdef int64_t room
    cdef readonly bint shared
    cdef uint8_t busy[BUSY_CELLS]

    cpdef void reset(self) noexcept
    cpdef void share(self, int64_t nodes) noexcept
    cdef Slot* bucket(self, uint64_t key) noexcept nogil
    cdef void expect(self, uint64_t key) noexcept nogil
    cdef bint read(self, uint64_t key, Entry* entry) noexcept nogil
    cdef void write(self, uint64_t key, Entry* entry) noexcept nogil
    cdef void settle(self, uint64_t key, int length, int verdict, Move move, int64_t nodes) noexcept nogil
    cdef void merge(self, uint64_t key, Entry* finding) noexcept nogil
    cdef bint grow(self) noexcept nogil
    cdef void occupy(self, uint64_t key, bint busy) noexcept nogil
    cdef bint is_busy(self, uint64_t key) noexcept nogil


cdef inline Entry ignorance() noexcept nogil:
    return Entry(refuted=0, proved=NEVER, move=NO_MOVE, length=0, proof=1, disproof=1, work=0)


cdef uint64_t pack(Entry* entry) noexcept nogil
cdef void unpack(uint64_t data, Entry* entry) noexcept nogil
cdef uint64_t pack_number(float value) noexcept nogil
cdef float unpack_number(uint64_t code) noexcept nogil
cdef int magnitude(int64_t nodes) noexcept nogil
cdef Entry answer(int length, int verdict, Move move, int64_t nodes) noexcept nogil
