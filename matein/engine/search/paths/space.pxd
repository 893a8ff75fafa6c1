from libc.stdint cimport int64_t

from matein.engine.search.run cimport Array

cdef struct Edge:
    double cost
    int target

cdef struct Origin:  # the cheapest edge to a state from the one whose expansion numbered it
    double cost
    int parent


cdef class Space:
    cdef int start
    cdef int size  # states are numbered from 0 to below this
    cdef int64_t state_bytes  # what holding one of them takes
    cdef Edge* edges  # of the state last expanded

    cdef int expand(self, int state) except -1
    cdef bint is_goal(self, int state) except -1
    cdef double estimate(self, int state) except -1
    cdef object action(self, int edge)
    cdef object state(self, int state)
    cdef object link(self, int state, int target, double* total)
    cdef void forget(self, int size)


cdef class PythonSpace(Space):
    cdef object successors, goal_test, guess
    cdef list states, steps, first_actions
    cdef dict numbers
    cdef Array room, origins
