from libc.stdint cimport int64_t, uint64_t

from matein.engine.search.budget cimport Budget
from matein.engine.search.game cimport Game, Move
from matein.engine.search.run cimport Run


cdef class PythonGame(Game):
    cdef Budget budget
    cdef object list_moves, successor, final_result, guess
    cdef list states, choices
    cdef dict numbers, killers
    cdef int64_t numbered, max_numbers

    cdef tuple legal(self)
    cdef Move killer(self) except? 0
    cdef uint64_t number(self) except 0


cdef class TracedGame(Game):
    cdef Game game
    cdef Run run
    cdef object name
    cdef list line
    cdef int ply
    cdef readonly int deepest


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    """SplitMix64's finalizer: spreads the bits, and never maps two words to one."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31
