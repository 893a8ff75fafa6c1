cimport cython

from matein.engine.mate.board.board cimport Board
from matein.puzzles.read.moves.tokens cimport Token


@cython.final
@cython.freelist(256)
cdef class Written:
    cdef readonly Token token
    cdef readonly int line, place
    cdef public bint doubted
    cdef public list alternatives


@cython.final
cdef class Movetext:
    cdef readonly list tokens
    cdef public list moves
    cdef readonly int line
    cdef readonly str opening
    cdef readonly bint opens_with_black, has_variations
    cdef set letters

    cdef void arrange(self)


@cython.final
cdef class Reading:
    cdef readonly str language
    cdef readonly Board end
    cdef readonly list first_moves, faults, warnings
    cdef readonly int plies, size
    cdef readonly bint calls_mate
    cdef dict alphabet

    cdef int follow(self, list[Written] moves, list siblings) except -1
    cdef int find(self, Written written) except -1


cpdef Reading play(Movetext movetext, Board board, bint variations)
