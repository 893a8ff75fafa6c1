from libc.stdint cimport uint16_t

from matein.engine.mate.board.bitboards cimport Bitboard
from matein.engine.mate.board.movegen cimport MoveSets
from matein.engine.mate.board.position cimport Position
from matein.engine.search.game cimport Move

cdef enum:
    FEATURES = 26
    ROOM = FEATURES + 2 * 64 + 1  # with those of the men
    VALUES = 672  # of these features together
    FILES_AROUND = 11
    NEIGHBOURHOOD = FILES_AROUND * 15  # the places of a man, seen from a king on the queen's side
    PAWN_VALUES = 3 * 6 * 8  # by its freedom, its rank, and its distance from the other king
    ALL_VALUES = VALUES + 32 + 2 * (6 * NEIGHBOURHOOD + PAWN_VALUES)

cdef struct MoveContext:  # a move, with what came before and after it
    Position* before
    Position* after
    Move move
    Move previous, own_previous
    int attacker
    int length  # the attacker's moves left after it
    MoveSets replies

cdef struct Features:
    int size, offset
    uint16_t values[ROOM]  # ended by ALL_VALUES

cdef struct Army:  # one side's pieces, the king apart
    Bitboard once, twice  # the squares that they attack
    Bitboard checks  # and those to which they can go with check
    int mobility
    int besiegers  # how many bear on the other king's neighbourhood


cdef void note(Features* features, int value, int choices) noexcept nogil
cdef void note_pair(Features* features, int value, int choices, int other, int other_choices) noexcept nogil
cdef int coarse(int number) noexcept nogil
cdef int strongest(Position* position, Bitboard pieces) noexcept nogil
cdef void muster(Position* position, int side, Army* army) noexcept nogil
cdef void describe_side(Position* position, int side, Army* own, Army* other, Features* features) noexcept nogil
cdef void describe_king(Position* position, int attacker, Army* hunters, Army* guards, Features* features) noexcept nogil
cdef void describe_move(MoveContext* context, Army* own, Army* other, Features* features) noexcept nogil
cdef int pressure(Position* position) noexcept nogil
cdef int freedom_of_pawn(Position* position, int side, int square) noexcept nogil
cdef void note_value(Features* features, int value) noexcept nogil
cdef void add_men(Position* position, int attacker, Features* features) noexcept nogil
cdef void describe(MoveContext* context, Features* features) noexcept nogil
