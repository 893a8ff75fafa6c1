cimport cython
from libc.stdint cimport int64_t


cdef class StopFlag:
    cdef readonly bint is_set
    cdef double lost, paused_at, deadline
    cdef object resumed

    cdef double clock(self) noexcept nogil


@cython.final
cdef class Budget:
    cdef readonly int64_t nodes
    cdef readonly int64_t node_limit
    cdef readonly int64_t memory
    cdef readonly bint exhausted
    cdef readonly StopFlag flag
    cdef double started, deadline, next_signal_check, last_poll
    cdef int64_t next_poll, pause_at, poll_interval
    cdef int cause
    cdef object error

    cdef double clock(self) noexcept nogil
    cdef bint spend(self) noexcept nogil
    cdef bint poll(self) noexcept nogil
    cdef bint fits(self, int64_t size) noexcept nogil
    cdef void halt(self, int cause) noexcept nogil
    cdef void fail(self, object error) noexcept
    cdef void handle_signals(self) noexcept
    cpdef bint allow(self, int64_t nodes) noexcept nogil
    cpdef void raise_error(self)
