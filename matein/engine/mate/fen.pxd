cdef bint read_placement(str text, unsigned long long* kinds, unsigned long long* sides) except -1
cdef str write_placement(object board)
