from libc.stdint cimport int64_t


cdef int64_t attacking_pairs(tuple state) except -1
