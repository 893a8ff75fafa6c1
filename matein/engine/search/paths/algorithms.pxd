from matein.engine.search.paths.tree cimport SearchTree


cdef object best_first(SearchTree tree, bint counts_cost, bint counts_estimate, bint optimal)
cdef object deepen(SearchTree tree, bint by_cost, double first, double last, bint optimal)
cdef int bounded_search(SearchTree tree, bint by_cost, double bound, double* next_bound) except -2
