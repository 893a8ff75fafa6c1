from matein.engine.mate.guidance.features cimport Features, MoveContext
from matein.engine.search.game cimport Branch

cdef int inspect(MoveContext* context) noexcept nogil
cdef void add_technique(MoveContext* context, Features* features, Branch* branch) noexcept nogil
cdef void weigh_attacks(Branch* attacks, int count) noexcept nogil
cdef void estimate(MoveContext* context, Branch* branch, bint any_length) noexcept nogil
