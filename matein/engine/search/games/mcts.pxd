from libc.stdint cimport uint64_t

from matein.engine.search.game cimport Game, Move
from matein.engine.search.run cimport Array, Run

cdef struct Twig:  # a node of the tree; its children lie side by side
    double reward  # summed over its visits, from 0 to 1 each, for the side that moved into it
    int visits
    int parent
    int first_child
    unsigned short children
    unsigned short move


cdef class MonteCarlo:
    cdef Game game
    cdef Run run
    cdef Array room
    cdef Twig* twigs
    cdef int count, ply, max_plies, rollout_plies
    cdef double exploration
    cdef uint64_t dice

    cdef void playout(self)
    cdef void descend(self, Move move) noexcept
    cdef int select(self, int parent) noexcept
    cdef void expand(self, int leaf)
    cdef double simulate(self) noexcept
    cdef int most_visited(self, int parent) noexcept
