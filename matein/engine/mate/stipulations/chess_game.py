# cython: infer_types=True
"""Chess as a game of the search core: what all stipulations share."""

from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.matein.engine.mate.board.bitboards import KING, PAWN
from cython.cimports.matein.engine.mate.board.board import FIFTY_MOVES, Board
from cython.cimports.matein.engine.mate.board.movegen import has_moves, legal_moves
from cython.cimports.matein.engine.mate.board.notation import write_san, write_uci
from cython.cimports.matein.engine.mate.board.position import (
    Position,
    hash_move,
    kind_of,
    make,
    origin_of,
    rehash,
    scramble,
    target_of,
)
from cython.cimports.matein.engine.mate.guidance.ordering import record
from cython.cimports.matein.engine.mate.stipulations.chess_game import MAX_PLIES
from cython.cimports.matein.engine.search.game import DRAW, LOSS, Game, Move

# Hashed into the key, beside the clock.
DRAWN = cython.declare(uint64_t, 1 << 16)
RESTRICTED = cython.declare(uint64_t, 1 << 17)


class ChessGame(Game):
    """With `draw_rules` the defender takes any draw that can be claimed."""

    if TYPE_CHECKING:
        repeated_count: int
        root_claim: bool

    def __init__(self, board: Board, draw_rules: cython.bint = False) -> None:
        self.chess960 = board.chess960
        self.draw_rules = draw_rules
        self.first_count = -1
        self.stack = cython.cast(cython.pointer[Position], malloc(MAX_PLIES * cython.sizeof(Position)))
        if not self.stack:
            raise MemoryError
        self.start_at(board)

    def start_at(self, board: Board) -> cython.bint:
        """Begin anew, but keep what orders the moves. Returns whether a table of the last start holds here too."""
        earlier = [self.repeated[i] for i in range(self.repeated_count)]
        self.position, self.ply = self.stack, 0
        self.position[0] = board.position[0]
        # A shortest mate repeats no position, so only those that the game has held twice can become draws.
        repeated = board.repeated() if self.draw_rules else []
        self.repeated_count = len(repeated)
        for i, key in enumerate(repeated):
            self.repeated[i] = key
        had_claim = self.root_claim
        self.root_claim = self.draw_rules and (self.position.clock >= FIFTY_MOVES or board.occurrences(0) > 2)
        return repeated == earlier and not had_claim and not self.root_claim

    def __dealloc__(self) -> None:
        free(self.stack)

    def subject(self) -> tuple[object, ...]:
        """Games with the same subject can use each other's table."""
        repeated = [self.repeated[i] for i in range(self.repeated_count)]
        return self.position.key, self.draw_rules, self.root_claim, repeated

    def restrict(self, moves: list[int], also_defences: bool) -> None:
        """Allow the side to move only these first moves where it attacks, and perhaps where it defends."""
        self.first_count, self.restricts_defences = len(set(moves)), also_defences
        for i, move in enumerate(sorted(set(moves))):
            self.first_moves[i] = move

    def is_restricted(self) -> cython.bint:
        return self.ply == 0 and self.first_count >= 0

    def is_claimable(self) -> cython.bint:
        """Mate on the hundredth ply is still mate."""
        for i in range(self.repeated_count):
            if self.repeated[i] == self.position.key:
                return True
        return self.position.clock >= FIFTY_MOVES and has_moves(self.position)

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        return 0 if self.position.drawn or self.ply == MAX_PLIES - 2 else legal_moves(self.position, out)

    def play(self, move: Move) -> cython.void:
        make(self.position, move, self.position + 1)
        rehash(self.position, move, self.position + 1)
        self.position += 1
        self.ply += 1
        self.played[self.ply] = move
        if self.draw_rules:
            self.position.drawn = self.is_claimable()

    def undo(self) -> cython.void:
        self.position -= 1
        self.ply -= 1

    def result(self) -> cython.int:
        return LOSS if self.position.checkers and not has_moves(self.position) else DRAW

    def key(self, length: cython.int) -> uint64_t:
        """The clock counts only where it can run out. What is proved without it holds for no longer a length."""
        extra: uint64_t = RESTRICTED if self.is_restricted() else 0
        if self.draw_rules and self.position.clock + 2 * length >= FIFTY_MOVES:
            extra |= self.position.clock + 1
        if self.position.drawn:
            extra |= DRAWN
        return self.position.key ^ scramble(extra << 8) if extra else self.position.key

    def key_after(self, move: Move, length: cython.int) -> uint64_t:
        position = self.position
        may_draw: cython.bint = self.draw_rules and position.clock + 2 * length + 1 >= FIFTY_MOVES
        double_step: cython.bint = kind_of(move) == PAWN and origin_of(move) ^ target_of(move) == 16
        if may_draw or self.repeated_count or double_step or position.castling or position.en_passant:
            return Game.key_after(self, move, length)
        return position.key ^ hash_move(position, move) if kind_of(move) <= KING else Game.key_after(self, move, length)

    def reward(self, move: Move, length: cython.int, attacking: cython.bint) -> cython.void:
        record(cython.address(self.history[self.position.turn]), move, length)

    def san(self, move: Move) -> str:
        return write_san(self.position, move)

    def uci(self, move: Move) -> str:
        return write_uci(move, self.chess960)

    def in_check(self) -> cython.bint:
        return self.position.checkers != 0

    def open_moves(self, attacking: cython.bint, out: cython.pointer[Move]) -> cython.int:
        """The moves that `restrict` leaves."""
        if not (self.is_restricted() and (attacking or self.restricts_defences)):
            return self.moves(out)
        for i in range(self.first_count):
            out[i] = self.first_moves[i]
        return self.first_count
