from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.board cimport Board
from matein.engine.mate.board.fen cimport Diagram
from matein.engine.mate.board.position cimport Position

cpdef Board validate(Diagram diagram, list warnings)
cdef str fatal_fault(Position* position)
cdef Bitboard possible_castling(Position* position, Bitboard claimed, bint chess960) noexcept
cdef bint is_possible_en_passant(Position* position, int square) noexcept
cdef bint has_too_much_material(Position* position, int side) noexcept
cdef bint is_impossible_check(Position* position, int en_passant) noexcept
