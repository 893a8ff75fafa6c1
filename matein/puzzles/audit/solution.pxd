cimport cython

from matein.engine.mate.board.board cimport Board
from matein.engine.search.forced.driver cimport Driver
from matein.engine.search.game cimport Move


@cython.final
cdef class SolutionAudit:
    cdef object puzzle
    cdef Board board
    cdef Driver probe
    cdef str kind
    cdef int start
    cdef list findings

    cdef void play(self, Move move)
    cdef void undo(self)
    cdef void attacks(self, object claims, int allowed, bint main)
    cdef void attack(self, object claim, object shown, int allowed, bint main)
    cdef void defences(self, object claims, int allowed, bint main)
