cimport cython
from libc.stdint cimport int64_t, uint8_t

from matein.engine.mate.board.position cimport Position
from matein.engine.mate.endings.layout cimport MATERIALS
from matein.engine.search.game cimport Move


@cython.final
cdef class Tables:
    cdef const uint8_t* starts[MATERIALS]
    cdef readonly dict buffers


@cython.final
cdef class Probe:
    cdef Tables tables
    cdef object opener
    cdef int64_t misses[MATERIALS]

    cdef int loses(self, Position* position) noexcept nogil
    cdef int wins(self, Position* position, Move* winner) noexcept nogil
