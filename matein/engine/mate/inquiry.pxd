from matein.engine.mate.game cimport ChessGame
from matein.engine.search.forced.prover cimport Prover
from matein.engine.search.game cimport Move


cdef class Inquiry:
    cdef Prover prover
    cdef ChessGame game

    cdef int wins(self, int length) except -2
    cdef int loses(self, int length) except -2
    cdef int loses_after(self, Move move, int length) except -2
    cdef int quickest(self, int length) except -2
    cdef int decided(self, int answer) except -2
