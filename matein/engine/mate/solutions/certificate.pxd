from matein.engine.mate.stipulations.chess_game cimport ChessGame
from matein.engine.search.forced.driver cimport Driver
from matein.engine.search.game cimport Move


cdef class Certifier:
    cdef Driver probe
    cdef ChessGame game
    cdef readonly list nodes
    cdef dict indexes, attacked, defended, names
    cdef int room

    cdef tuple attack(self, int length)
    cdef tuple defend(self, int length)
    cdef int store(self, Move move, tuple answers) except -1
    cdef Move choose(self, int length, int* proved) except? 0
    cdef str name(self, Move move)
