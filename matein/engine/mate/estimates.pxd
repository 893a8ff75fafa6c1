from matein.engine.mate.position cimport Position
from matein.engine.search.game cimport Branch

cdef void estimate_attack(Position* before, Position* after, int length, Branch* branch) noexcept nogil
cdef void estimate_defence(Position* before, Position* after, int length, Branch* branch) noexcept nogil
