from matein.engine.mate.inquiry cimport Inquiry
from matein.engine.search.game cimport Move


cdef class Certifier(Inquiry):
    cdef readonly list nodes
    cdef dict indexes, attacked, defended, names
    cdef int room

    cdef tuple attack(self, int length)
    cdef tuple defend(self, int length)
    cdef int store(self, Move move, tuple answers) except -1
    cdef Move choose(self, int length, int* proved) except? 0
    cdef str name(self, Move move)
