from matein.engine.mate.board.bitboards cimport PAWN

cdef enum:  # a man's code is its kind, plus DEFENDING if it is the defender's
    DEFENDING = 5
    NOBODY = 10
    CODES = 11
    MATERIALS = 55  # a material is its lower code times CODES, plus its higher one
    NO_MATERIAL = -1  # the attacker has a bare king
    MOST_MEN = 4

cdef enum:  # what to xor a square with
    FLIP_FILES = 7
    FLIP_RANKS = 56

cdef struct Men:  # all but the defender's king; the attacker plays up the board
    int king
    int codes[2]
    int squares[2]

cdef struct Place:  # a row of a table, and how to turn the defender's king to find its column
    int material
    int row
    int flip


cpdef int rows_of(int material) noexcept nogil
cdef Men men_in(int material, int row) noexcept nogil


cdef inline bint has_pawn(int low, int high) noexcept nogil:
    return low == PAWN or high == DEFENDING + PAWN

cdef inline int king_number(int square) noexcept nogil:
    return (square >> 3) * 4 + (square & 3)

cdef inline Place place_of(Men men) noexcept nogil:
    cdef int low = men.codes[0] > men.codes[1], high = 1 - low
    cdef Place place
    place.material = men.codes[low] * CODES + men.codes[high] if men.codes[low] < DEFENDING else NO_MATERIAL
    place.flip = FLIP_FILES if men.king & 4 else 0
    if men.king & 32 and not has_pawn(men.codes[low], men.codes[high]):
        place.flip |= FLIP_RANKS
    place.row = king_number(men.king ^ place.flip) * 64 + (men.squares[low] ^ place.flip)
    if men.codes[high] != NOBODY:
        place.row = place.row * 64 + (men.squares[high] ^ place.flip)
    return place
