# cython: infer_types=True
"""Looks positions up in the tables."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.matein.engine.mate.board.bitboards import KING, WHITE, first
from cython.cimports.matein.engine.mate.board.movegen import legal_moves
from cython.cimports.matein.engine.mate.board.position import Position, make, occupancy, piece_at
from cython.cimports.matein.engine.mate.endings.layout import (
    DEFENDING,
    FLIP_RANKS,
    MATERIALS,
    NO_MATERIAL,
    NOBODY,
    Men,
    place_of,
)
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, Move

MISSES_TO_OPEN = cython.declare(cython.int, 100)  # opening a table takes as long as some thousand nodes


class Tables:
    """Those that are open. None is ever closed, so searches may read them while another is added."""

    if TYPE_CHECKING:
        starts: Any

    def __init__(self) -> None:
        self.buffers: dict[int, Any] = {}

    def add(self, material: cython.int, table: cython.const[uint8_t][::1]) -> None:  # type: ignore[valid-type]
        self.buffers[material] = table
        self.starts[material] = cython.address(table[0])


OPEN_TABLES = Tables()
"""Of this process. They are facts of chess, so all its searches share them."""


class Probe:
    """For positions of up to MOST_MEN, without draws by rule. Gives the least length, REFUTED or UNDECIDED."""

    if TYPE_CHECKING:
        misses: list[int]

    def __init__(self, tables: Tables, opener: Any = None) -> None:
        """`opener` is told of a material whose table is missed often, and may open it. It must not raise."""
        self.tables, self.opener = tables, opener

    def take_misses(self) -> dict[int, int]:
        """How often each table that is not open was wanted since the last call."""
        misses = {material: self.misses[material] for material in range(MATERIALS) if self.misses[material]}
        for material in misses:
            self.misses[material] = 0
        return misses

    def loses(self, position: cython.pointer[Position]) -> cython.int:
        if position.en_passant:  # which takes the attacker's last man
            return REFUTED
        if position.castling:
            return UNDECIDED
        attacker: cython.int = position.turn ^ 1
        turn: cython.int = 0 if attacker == WHITE else FLIP_RANKS
        men = cython.declare(Men)
        men.king = position.kings[attacker] ^ turn
        others = occupancy(position) & ~position.kinds[KING]
        for man in range(2):
            men.codes[man], men.squares[man] = NOBODY, 0
            if others:
                square = first(others)
                men.codes[man] = piece_at(position, square) + DEFENDING * (position.sides[position.turn] >> square & 1)
                men.squares[man] = square ^ turn
                others &= others - 1
        place = place_of(men)
        if place.material == NO_MATERIAL:
            return REFUTED
        if not self.tables.starts[place.material]:
            self.misses[place.material] += 1
            if self.misses[place.material] == MISSES_TO_OPEN and self.opener is not None:
                with cython.gil:
                    self.opener(place.material)
            return UNDECIDED
        found = self.tables.starts[place.material][place.row * 64 + (position.kings[attacker ^ 1] ^ turn ^ place.flip)]
        return found - 1 if found else REFUTED

    def wins(self, position: cython.pointer[Position], winner: cython.pointer[Move]) -> cython.int:
        moves = cython.declare(Move[MAX_MOVES])
        after = cython.declare(Position)
        least: cython.int = REFUTED
        winner[0] = NO_MOVE
        for i in range(legal_moves(position, moves)):
            make(position, moves[i], cython.address(after))
            length = self.loses(cython.address(after))
            if length == UNDECIDED:
                return UNDECIDED
            if length != REFUTED and (least == REFUTED or length + 1 < least):
                least, winner[0] = length + 1, moves[i]
        return least
