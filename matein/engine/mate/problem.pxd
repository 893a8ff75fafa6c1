cimport cython

from matein.engine.mate.board.board cimport Board


@cython.final
cdef class Problem:
    cdef readonly Board board
    cdef readonly object stipulation
    cdef readonly str rules
    cdef public list first_moves
    cdef public bint restricts_defences
