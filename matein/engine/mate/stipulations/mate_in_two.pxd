from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef struct Refutations:  # defences that have worked, all of one side
    Move latest
    Move filtering
    Move check  # the latest that escaped a mate in two
    Move by_attack[1024]  # by the attack's kind and target


cdef bint refutes(Position* position, Move defence) noexcept nogil
cdef bint is_refuted(Position* position, Move attack, Refutations* known) noexcept nogil
cdef int filter_by_known_defences(Position* position, Move* attacks, int size, Refutations* known) noexcept nogil
cdef int keep_mates_in_two(Position* position, Move* attacks, int size, int wanted, Refutations* known) noexcept nogil
cdef bint check_refutes(Position* position, Move check, Refutations* known) noexcept nogil
cdef Move refuting_check(Position* position, Refutations* known) noexcept nogil
cdef Move mate_in_two(Position* position, Refutations* known) noexcept nogil
