cimport cython

from matein.engine.mate.board.position cimport Position


@cython.final
cdef class Diagram:
    cdef Position position  # its pieces, turn, and the castling rights that are claimed
    cdef public int en_passant, clock, number
    cdef public bint chess960
    cdef readonly bint has_turn, has_castling, has_castling_files
    cdef readonly str rest

    cdef Py_ssize_t read_placement(self, str text) except -1
    cdef Py_ssize_t read_rights(self, str text, Py_ssize_t at) except -1
    cdef Py_ssize_t read_counters(self, str text, Py_ssize_t at) except -1
    cdef void claim_castling(self, str letters)


cdef Py_UCS4 letter_at(str text, Py_ssize_t at) noexcept
cdef bint is_dash(Py_UCS4 letter) noexcept
cdef Py_ssize_t next_field(str text, Py_ssize_t at) noexcept
cdef bint ends_field(Py_UCS4 letter) noexcept
cdef str write_fen(Position* position, int clock, int number)
cdef str write_castling(Position* position)
