# cython: infer_types=True
"""A valid position with the moves that led to it. `validation.validate` makes one."""

from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy
from cython.cimports.matein.engine.mate.board.bitboards import PAWN, WHITE, bit
from cython.cimports.matein.engine.mate.board.board import FIFTY_MOVES, Ply
from cython.cimports.matein.engine.mate.board.fen import write_fen
from cython.cimports.matein.engine.mate.board.movegen import has_moves, legal_moves
from cython.cimports.matein.engine.mate.board.notation import ANY_PIECE, find_move, square_named, write_san, write_uci
from cython.cimports.matein.engine.mate.board.position import PASS, Position, make, new_move, rehash
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Move

__all__ = ["FIFTY_MOVES", "NULL_MOVE", "Board"]

NULL_MOVE = new_move(0, 0, PASS)
PROMOTIONS = ["", "n", "b", "r", "q"]
SPARE_PLIES = cython.declare(cython.int, 4)


class Board:
    """A move is the search's code for it. `push` takes only a legal move, or NULL_MOVE where there is no check."""

    if TYPE_CHECKING:
        plies: cython.pointer[Ply]
        played: int
        chess960: bool
        is_reachable: bool

    def __dealloc__(self) -> None:
        free(self.plies)

    def reserve(self, plies: cython.int) -> cython.void:
        grown = cython.cast(cython.pointer[Ply], realloc(self.plies, plies * cython.sizeof(Ply)))
        if not grown:
            raise MemoryError
        self.plies, self.capacity, self.position = grown, plies, cython.address(grown[self.played].position)

    def start(self, position: cython.pointer[Position], clock: cython.int, number: cython.int) -> cython.void:
        self.reserve(SPARE_PLIES)
        self.plies[0].position, self.plies[0].clock = position[0], clock
        self.position.clock = min(clock, FIFTY_MOVES)
        self.first_ply = 2 * (number - 1) + (position.turn != WHITE)

    def copy(self) -> "Board":
        twin: Board = Board.__new__(Board)
        twin.played, twin.first_ply = self.played, self.first_ply
        twin.chess960, twin.is_reachable = self.chess960, self.is_reachable
        twin.reserve(self.played + SPARE_PLIES)
        memcpy(twin.plies, self.plies, (self.played + 1) * cython.sizeof(Ply))
        return twin

    def push(self, move: Move) -> cython.void:
        if self.played + 1 == self.capacity:
            self.reserve(2 * self.capacity)
        ply = self.plies + self.played + 1
        make(self.position, move, cython.address(ply.position))
        rehash(self.position, move, cython.address(ply.position))
        ply.move, ply.clock = move, self.plies[self.played].clock + 1 if ply.position.clock else 0
        ply.position.clock = min(ply.clock, FIFTY_MOVES)
        self.played += 1
        self.position = cython.address(ply.position)

    def pop(self) -> Move:
        if not self.played:
            raise IndexError("no move has been played")
        self.played -= 1
        self.position = cython.address(self.plies[self.played].position)
        return self.plies[self.played + 1].move

    @property
    def white_to_move(self) -> bool:
        return self.position.turn == WHITE

    @property
    def ply(self) -> int:
        """Counted from White's first move, which is ply 0."""
        return self.first_ply + self.played

    @property
    def clock(self) -> int:
        """Plies since a capture or a pawn move."""
        return self.plies[self.played].clock

    def legal_moves(self) -> list[int]:
        moves = cython.declare(Move[MAX_MOVES])
        return [moves[i] for i in range(legal_moves(self.position, moves))]

    def is_check(self) -> cython.bint:
        return self.position.checkers != 0

    def is_over(self) -> cython.bint:
        """Checkmate or stalemate."""
        return not has_moves(self.position)

    def is_checkmate(self) -> cython.bint:
        return self.is_check() and self.is_over()

    def fen(self) -> str:
        return write_fen(self.position, self.plies[self.played].clock, (self.first_ply + self.played) // 2 + 1)

    def san(self, move: Move) -> str:
        return write_san(self.position, move)

    def uci(self, move: Move) -> str:
        return write_uci(move, self.chess960)

    def spell(self, line: list[int]) -> list[str]:
        """The SAN of a line that starts here."""
        names = []
        for move in line:
            names.append(self.san(move))
            self.push(move)
        for _ in line:
            self.pop()
        return names

    def parse_uci(self, text: str) -> int:
        """Raises ValueError unless the move is legal. `0000` passes."""
        move = NO_MOVE
        try:
            if text == "0000":
                move = find_move(self.position, PASS, 0, 0, PAWN, self.chess960)
            else:
                origin, target, promotion = square_named(text[:2]), square_named(text[2:4]), PROMOTIONS.index(text[4:])
                move = find_move(self.position, ANY_PIECE, bit(origin), target, promotion, self.chess960)
        except ValueError:
            pass
        if move <= NO_MOVE:
            raise ValueError(f"{text!r} is not a legal move in {self.fen()}")
        return move

    def perft(self, depth: cython.int) -> cython.longlong:
        """The number of sequences of `depth` legal moves, 1 or more."""
        moves = cython.declare(Move[MAX_MOVES])
        count = legal_moves(self.position, moves)
        total: cython.longlong = count if depth == 1 else 0
        for i in range(count if depth > 1 else 0):
            self.push(moves[i])
            total += self.perft(depth - 1)
            self.pop()
        return total

    def reversible(self) -> cython.int:
        """How many of the earlier positions can occur again, and still matter for a draw."""
        return min(self.played, self.position.clock)

    def occurrences(self, back: cython.int) -> cython.int:
        """How often the position of so many plies ago had stood by then."""
        key = self.plies[self.played - back].position.key
        times: cython.int = 0
        for index in range(self.played - self.reversible(), self.played - back + 1):
            times += self.plies[index].position.key == key
        return times

    def repeated(self) -> list[int]:
        """The keys of the positions that have stood twice, and can occur again."""
        plies = range(self.reversible() + 1)
        return [self.plies[self.played - back].position.key for back in plies if self.occurrences(back) == 2]
