from matein.engine.search.paths.tree cimport Tree


cdef object best_first(Tree tree, bint counts_cost, bint counts_estimate, bint optimal)
cdef object deepen(Tree tree, bint by_cost, double first, double last, bint optimal)
cdef int bounded_search(Tree tree, bint by_cost, double bound, double* next_bound) except -2
