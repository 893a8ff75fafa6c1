from matein.engine.mate.position cimport Position
from matein.engine.search.game cimport Move

cdef int destination(Move move, bint chess960) noexcept
cdef str write_uci(Move move, bint chess960)
cdef str write_san(Position* position, Move move)
cdef str distinguish(Position* position, Move move)
