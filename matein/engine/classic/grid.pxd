from matein.engine.search.paths.space cimport Edge, Space


cdef class GridSpace(Space):
    cdef bytes cells
    cdef const unsigned char* floor
    cdef int goal, goal_x, goal_y, stride, directions, expanded
    cdef Edge room[8]
    cdef int across[8]
    cdef int down[8]
