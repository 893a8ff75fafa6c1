cimport cython

from matein.engine.mate.problem cimport Problem
from matein.engine.mate.stipulations.chess_game cimport ChessGame
from matein.engine.mate.stipulations.direct cimport DirectMate
from matein.engine.search.budget cimport Budget
from matein.engine.search.forced.bounds cimport LengthBounds
from matein.engine.search.forced.driver cimport Driver
from matein.engine.search.forced.table cimport Table


@cython.final
cdef class MateSearch:
    cdef Problem problem
    cdef object options, progress, consult
    cdef Budget budget
    cdef Table table
    cdef ChessGame game
    cdef DirectMate direct  # the same game if it is one, which alone gets tables and advice
    cdef list twins
    cdef Driver refuter, finder
    cdef LengthBounds mating, mated

    cdef ChessGame new_game(self)
    cdef Driver drive(self, object prover, list kinds)
    cdef Driver prober(self)
    cdef LengthBounds winner(self)
    cdef void run(self, str goal, object progress, object consult)
    cdef void use_endings(self)
    cdef void supply_endings(self, long long nodes, double seconds)
    cdef void add_threads(self)
    cdef void take_turn(self, LengthBounds bounds, long long nodes)
    cdef void conclude(self, object result, bint wants_keys)
    cdef bint find_keys(self, list[str] keys) except -1


cdef double finding_share(LengthBounds bounds) noexcept
