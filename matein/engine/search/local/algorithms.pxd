from matein.engine.search.local.landscape cimport Landscape


cdef void climb(Landscape landscape, object state, long long sideways)
