from matein.engine.mate.inquiry cimport Inquiry
from matein.engine.search.game cimport Move


cdef class Certifier(Inquiry):
    cdef readonly list nodes
    cdef dict indexes, attacked, defended, names
    cdef int room

    cpdef tuple attack(self, int length)
    cpdef tuple defend(self, int length)
    cpdef int store(self, Move move, tuple answers) except -1
    cdef Move choose(self, int length, int* proved) except? 0
    cdef str name(self, Move move)
