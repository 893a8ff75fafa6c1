from matein.engine.mate.position cimport Position
from matein.engine.search.game cimport Move

cdef struct History:  # what has worked for one side
    int rewards[1024]  # by a move's kind and target


cdef void sort(Move* moves, int* scores, int size) noexcept nogil
cdef int gain(Position* position, Move move) noexcept nogil
cdef void order_attacks(Position* position, Move* moves, int size, Move killer) noexcept nogil
cdef void order_defences(Position* position, Move* moves, int size, History* history) noexcept nogil
cdef int material(Position* position, int side) noexcept nogil
