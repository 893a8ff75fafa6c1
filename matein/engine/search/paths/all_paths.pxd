cimport cython

from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.table cimport Table
from matein.engine.search.game cimport MAX_LENGTH, Game, Move


@cython.final
cdef class AllPaths:
    cdef Game game
    cdef Budget budget
    cdef Table table
    cdef Move path[2 * MAX_LENGTH]
    cdef int length, room
    cdef list found

    cdef bint walk(self, int left) noexcept nogil
    cdef void note(self) noexcept
