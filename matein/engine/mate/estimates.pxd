from matein.engine.mate.features cimport Step
from matein.engine.search.game cimport Branch

cdef int inspect(Step* step) noexcept nogil
cdef void weigh_attacks(Branch* attacks, int count) noexcept nogil
cdef void estimate(Step* step, Branch* branch) noexcept nogil
