from matein.engine.mate.stipulations.chess_game cimport ChessGame
from matein.engine.search.forced.driver cimport Driver
from matein.engine.search.game cimport Move


cdef class TreeBuilder:
    cdef Driver probe
    cdef ChessGame game
    cdef int room, max_moves
    cdef dict tree, winners
    cdef bint parries_only

    cdef dict named(self, Move move)
    cdef dict attack(self, Move move, int length, int depth, Move refutation)
    cdef list variations(self, int length, int depth, list threats, int threat_length, Move refutation)
    cdef list attacks(self, list moves, int length, int depth)
    cdef list winning_moves(self, int length)
    cdef list find_winning_moves(self, int length)
    cdef bint threats_stand(self, list moves, int length) except -1
    cdef Move only_defence(self, int length) except? 0
