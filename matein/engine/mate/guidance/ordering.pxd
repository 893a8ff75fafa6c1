from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef enum:
    LENGTHS = 8  # longer ones share the last record

cdef struct History:  # what has worked for one side, by the attacker's moves left
    Move latest[LENGTHS]
    unsigned short uses[LENGTHS][1024]  # by a move's kind and target


cdef void record(History* history, Move move, int length) noexcept nogil
cdef int habit(History* history, Move move, int length) noexcept nogil
cdef void sort(Move* moves, int* scores, int size) noexcept nogil
cdef int gain(Position* position, Move move) noexcept nogil
cdef int prepared_checks(Position* position, Move move) noexcept nogil
cdef int strength_of_check(Position* position, Move move) noexcept nogil
cdef void order_attacks(Position* position, Move* moves, int size, int length, History* history) noexcept nogil
cdef void order_defences(Position* position, Move* moves, int size, int length, History* history) noexcept nogil
cdef int material(Position* position, int side) noexcept nogil
