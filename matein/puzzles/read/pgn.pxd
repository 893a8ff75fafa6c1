cimport cython


@cython.final
cdef class PgnSplitter:
    cdef object lines, above
    cdef readonly list found
    cdef list text, prose, beside
    cdef dict matches, tag_lines
    cdef readonly dict tags
    cdef readonly object position
    cdef readonly bint has_moves, in_comment
    cdef readonly Py_ssize_t depth, size, comment_closes, last_line

    cdef void reset(self)
    cdef void begin(self, Py_ssize_t number)
    cdef void add_tag(self, str name, str value, Py_ssize_t number)
    cdef Py_ssize_t add_movetext(self, Py_ssize_t number, str line, Py_ssize_t start) except -1
    cdef void add_text(self, Py_ssize_t number, str text)
    cpdef void feed(self, Py_ssize_t number, str line)
    cpdef void finish(self)
