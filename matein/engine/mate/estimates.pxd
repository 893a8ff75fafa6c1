from matein.engine.mate.features cimport Step
from matein.engine.search.game cimport Branch

cdef float P[32]
cdef int inspect(Step* step) noexcept nogil
cdef void estimate(Step* step, Branch* branch) noexcept nogil
