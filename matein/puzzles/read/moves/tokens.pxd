cimport cython

from matein.engine.mate.board.bitboards cimport Bitboard


@cython.final
@cython.no_gc
cdef class Token:
    cdef readonly str kind, text, piece, promotion
    cdef Bitboard origins
    cdef int mover, target


cpdef list tokenize(str text)
cdef Py_ssize_t end_of_word(str text, Py_ssize_t at) noexcept
cdef tuple word_tokens(str word)
