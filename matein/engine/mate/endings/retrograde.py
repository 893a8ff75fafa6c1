# cython: infer_types=True
"""Retrograde analysis: the mates in n + 1 follow from those in n, for all squares of the defender's king at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.matein.engine.mate.board.bitboards import (
    BLACK,
    BOARD,
    KING,
    KNIGHT,
    PAWN,
    WHITE,
    Bitboard,
    attacks,
    bit,
    count,
    east,
    first,
    forward,
    home_rank,
    west,
)
from cython.cimports.matein.engine.mate.endings.layout import (
    DEFENDING,
    FLIP_FILES,
    FLIP_RANKS,
    MATERIALS,
    NO_MATERIAL,
    NOBODY,
    Men,
    has_pawn,
    king_number,
    men_in,
    place_of,
    rows_of,
)
from cython.cimports.matein.engine.mate.endings.retrograde import flip_ranks

from matein.engine.mate.endings.layout import reachable

ODD_FILES = cython.declare(Bitboard, 0x5555555555555555)
ODD_PAIRS = cython.declare(Bitboard, 0x3333333333333333)
QUEENSIDE = cython.declare(Bitboard, 0x0F0F0F0F0F0F0F0F)
OWN_HALF = cython.declare(Bitboard, 0xFFFFFFFF)


def analyse(tables: dict[int, Any]) -> Iterator[list[int]]:
    """Fill the zeroed buffers of some materials. Every few milliseconds it yields those that have become complete."""
    # In this order KPvKP comes before KPvK, whose losses it needs as they were before this round: see `successes`.
    active = sorted({other for material in tables for other in reachable(material)})
    analysis, length = Analysis(active), 0
    while active:
        changed = set()
        for material in active:
            analysis.attack(material)
            yield []
        for material in active:
            if analysis.defend(material, length, tables.get(material)):
                changed.add(material)
            yield []
        finished = [material for material in active if changed.isdisjoint(reachable(material))]
        active, length = [material for material in active if material not in finished], length + 1
        yield [material for material in finished if material in tables]


def flip_files(squares: Bitboard) -> Bitboard:
    squares = squares >> 1 & ODD_FILES | (squares & ODD_FILES) << 1
    squares = squares >> 2 & ODD_PAIRS | (squares & ODD_PAIRS) << 2
    return squares >> 4 & QUEENSIDE | (squares & QUEENSIDE) << 4


def occupied_by(men: cython.pointer[Men]) -> Bitboard:
    return bit(men.king) | bit(men.squares[0]) | (bit(men.squares[1]) if men.codes[1] != NOBODY else 0)


def guarded_by(men: cython.pointer[Men]) -> Bitboard:
    guarded: Bitboard = BOARD.squares[men.king].king
    for man in range(2):
        if men.codes[man] < DEFENDING:
            guarded |= attacks(men.codes[man], WHITE, men.squares[man], occupied_by(men))
    return guarded


def legal_squares(men: cython.pointer[Men]) -> Bitboard:
    """Where the defender's king can stand on the defender's turn: nowhere if the other men cannot stand so."""
    occupied = occupied_by(men)
    if count(occupied) != 2 + (men.codes[1] != NOBODY):
        return 0
    legal: Bitboard = ~occupied & ~BOARD.squares[men.king].king
    for man in range(2):
        code, square = men.codes[man], men.squares[man]
        if code in (PAWN, DEFENDING + PAWN) and bit(square) & (home_rank(WHITE) | home_rank(BLACK)):
            return 0
        if DEFENDING <= code < NOBODY and attacks(code - DEFENDING, BLACK, square, occupied) & bit(men.king):
            legal &= BOARD.between[square][men.king]
    return legal


def targets_of(men: cython.pointer[Men], man: cython.int) -> Bitboard:
    """As if the defender's king were off the board, and checks did not count."""
    side: cython.int = WHITE if men.codes[man] < DEFENDING else BLACK
    kind, square, occupied = men.codes[man] % DEFENDING, men.squares[man], occupied_by(men)
    prey: Bitboard = bit(men.squares[1 - man]) if DEFENDING <= men.codes[1] < NOBODY else 0
    if kind != PAWN:
        return attacks(kind, side, square, occupied) & (~occupied | prey)
    steps: Bitboard = forward(bit(square), side) & ~occupied
    if bit(square) & forward(home_rank(side), side):
        steps |= forward(steps, side) & ~occupied
    return steps | BOARD.pawn[side][square] & prey


def moved(men: Men, man: cython.int, target: cython.int) -> Men:
    if men.squares[1 - man] == target:
        men.codes[1 - man] = NOBODY
    men.squares[man] = target
    return men


def allows_en_passant(men: cython.pointer[Men], man: cython.int, target: cython.int) -> cython.bint:
    """With nothing but kings and pawns on the board, such a capture is always legal."""
    is_beside: cython.bint = (west(bit(target)) | east(bit(target))) & bit(men.squares[1 - man]) != 0
    return men.codes[0] == PAWN and men.codes[1] == DEFENDING + PAWN and men.squares[man] ^ target == 16 and is_beside


class Analysis:
    """The sets of some materials, among which must be all that they can turn into."""

    if TYPE_CHECKING:
        sets: Any

    def __init__(self, materials: list[int]) -> None:
        material: cython.int
        for material in materials:
            sets, rows = cython.address(self.sets[material]), rows_of(material)
            sets.won = cython.cast(cython.pointer[Bitboard], calloc(3 * rows, cython.sizeof(Bitboard)))
            if not sets.won:
                raise MemoryError
            sets.lost, sets.open = sets.won + rows, sets.won + 2 * rows

    def __dealloc__(self) -> None:
        for material in range(MATERIALS):
            free(self.sets[material].won)

    def attack(self, material: cython.int) -> None:
        with cython.nogil:
            self.find_wins(material)

    def defend(self, material: cython.int, length: cython.int, buffer: Any) -> cython.bint:
        """Returns whether there are new losses, and enters them in the buffer unless that is None."""
        table: uint8_t[::1] = buffer
        start: cython.pointer[uint8_t] = cython.NULL if table is None else cython.address(table[0])
        with cython.nogil:
            return self.find_losses(material, length, start)

    def look_up(self, men: Men, attacker_moves: cython.bint) -> Bitboard:
        """The set `won` or else `lost`."""
        place = place_of(men)
        if place.material == NO_MATERIAL:
            return BOARD.squares[men.king].king if attacker_moves else 0
        sets = cython.address(self.sets[place.material])
        squares: Bitboard = sets.won[place.row] if attacker_moves else sets.lost[place.row]
        squares = flip_files(squares) if place.flip & FLIP_FILES else squares
        return flip_ranks(squares) if place.flip & FLIP_RANKS else squares

    def successes(self, men: cython.pointer[Men], man: cython.int, target: cython.int) -> Bitboard:
        """Where the move wins for the attacker, or escapes for the defender."""
        defends: cython.bint = men.codes[man] >= DEFENDING
        after = moved(men[0], man, target)
        found: Bitboard = 0
        if men.codes[man] % DEFENDING == PAWN and bit(target) & (home_rank(WHITE) | home_rank(BLACK)):
            for kind in range(KNIGHT, KING):
                after.codes[man] = men.codes[man] + kind
                found |= ~self.look_up(after, True) if defends else self.look_up(after, False)
            return found
        found = ~self.look_up(after, True) if defends else self.look_up(after, False)
        if allows_en_passant(men, man, target):
            after.codes[1], after.squares[0] = NOBODY, target ^ 8
            return found & ~self.look_up(after, False) if defends else 0
        return found

    def successes_of_man(self, men: cython.pointer[Men], man: cython.int, row: cython.pointer[Bitboard]) -> Bitboard:
        """`row` is the present one, in the set for after the move: a piece's quiet moves lead to rows nearby."""
        square, targets = men.squares[man], targets_of(men, man)
        stride: cython.int = 64 if man == 0 and men.codes[1] != NOBODY else 1
        quiet: Bitboard = targets & ~occupied_by(men) if men.codes[man] % DEFENDING != PAWN else 0
        invert: Bitboard = ~cython.cast(Bitboard, 0) if men.codes[man] >= DEFENDING else 0
        found: Bitboard = 0
        while targets:
            target = first(targets)
            after = (
                row[(target - square) * stride] ^ invert if quiet & bit(target) else self.successes(men, man, target)
            )
            found |= after & ~BOARD.between[square][target] & ~bit(target)
            targets &= targets - 1
        return found

    def wins(self, men: cython.pointer[Men], lost_row: cython.pointer[Bitboard]) -> Bitboard:
        """Only legal positions are ever lost, so a move that leaves the attacker in check wins nothing."""
        found: Bitboard = guarded_by(men) | self.successes_of_man(men, 0, lost_row)
        steps: Bitboard = BOARD.squares[men.king].king & ~bit(men.squares[0])
        if men.codes[1] < DEFENDING:
            found |= self.successes_of_man(men, 1, lost_row)
            steps &= ~bit(men.squares[1])
        quiet: Bitboard = (
            steps & ~occupied_by(men) & QUEENSIDE & (QUEENSIDE if has_pawn(men.codes[0], men.codes[1]) else OWN_HALF)
        )
        steps ^= quiet
        stride: cython.int = 64 * 64 if men.codes[1] != NOBODY else 64
        while quiet:  # which needs no mirror
            found |= lost_row[(king_number(first(quiet)) - king_number(men.king)) * stride]
            quiet &= quiet - 1
        while steps:
            after = men[0]
            after.king = first(steps)
            if after.king == after.squares[1]:
                after.codes[1] = NOBODY
            found |= self.look_up(after, False)
            steps &= steps - 1
        return found

    def escapes(self, men: cython.pointer[Men], won_row: cython.pointer[Bitboard]) -> Bitboard:
        safe: Bitboard = ~won_row[0] & ~occupied_by(men)
        found: Bitboard = 0
        for man in range(2):
            if men.codes[man] < DEFENDING:
                after = men[0]
                after.codes[man] = NOBODY
                safe |= bit(men.squares[man]) & ~self.look_up(after, True)
            elif men.codes[man] != NOBODY:
                found = self.successes_of_man(men, man, won_row)
        beside: Bitboard = west(safe) | east(safe)
        return found | beside | (beside | safe) << 8 | (beside | safe) >> 8

    def find_wins(self, material: cython.int) -> cython.void:
        sets = self.sets[material]
        for row in range(rows_of(material)):
            men = men_in(material, row)
            if ~sets.won[row] & ~occupied_by(cython.address(men)):
                sets.won[row] = self.wins(cython.address(men), sets.lost + row)

    def find_losses(self, material: cython.int, length: cython.int, table: cython.pointer[uint8_t]) -> cython.bint:
        sets = self.sets[material]
        changed: cython.bint = False
        for row in range(rows_of(material)):
            men = men_in(material, row)
            if length == 0:
                sets.open[row] = legal_squares(cython.address(men))
            if not sets.open[row]:
                continue
            lost: Bitboard = sets.open[row] & ~self.escapes(cython.address(men), sets.won + row)
            sets.open[row] ^= lost
            if length == 0:  # the rest is stalemate
                lost &= guarded_by(cython.address(men))
            sets.lost[row] |= lost
            changed |= lost != 0
            while lost and table:
                table[row * 64 + first(lost)] = length + 1
                lost &= lost - 1
        return changed
