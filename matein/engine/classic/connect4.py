# cython: infer_types=True
"""Connect Four, on bitboards."""

import re
from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.classic.connect4 import CELLS, COLUMNS, ROWS, STRIDE, count_bits
from cython.cimports.matein.engine.search.game import DRAW, LOSS, Game, Move
from cython.cimports.matein.engine.search.games.adapter import scramble

from matein.engine.classic.drawing import film
from matein.engine.search.problem import GameSource

BOTTOM = cython.declare(uint64_t, 0x40810204081)
BOARD = cython.declare(uint64_t, BOTTOM * 0x3F)
CENTRE_FIRST = cython.declare(cython.int[7], [4, 3, 5, 2, 6, 1, 7])
WINNING = cython.declare(cython.int, 200)
BLOCKING = cython.declare(cython.int, 100)


class ConnectFour(GameSource):
    """`moves` are the columns played so far, from 1 to 7, as in `4453`. X begins."""

    def __init__(self, moves: str = "") -> None:
        self.played = re.sub(r"[\s,]", "", moves)
        if not re.fullmatch("[1-7]*", self.played):
            raise ValueError("moves are columns from 1 to 7, such as 4453")
        self.open(None)
        self.max_plies = CELLS - len(self.played)
        self.sides = ("O", "X") if len(self.played) % 2 else ("X", "O")

    def open(self, budget: Any) -> Any:
        return Board(self.played)

    def name(self, game: Any, move: int) -> int:
        return move

    def states(self, line: list[int]) -> list[list[str]]:
        moves = self.played + "".join(map(str, line))
        return [rows_after(moves[:count]) for count in range(len(self.played), len(moves) + 1)]

    def draw(self, solution: list[int]) -> str:
        return film(self.states(solution), solution, lambda rows: [" ".join(row) for row in [*rows, "1234567"]])


def rows_after(moves: str) -> list[str]:
    columns = [""] * COLUMNS
    for ply, column in enumerate(moves):
        columns[int(column) - 1] += "XO"[ply % 2]
    return ["".join([discs.ljust(ROWS, ".")[row] for discs in columns]) for row in reversed(range(ROWS))]


def column_bits(column: cython.int) -> uint64_t:
    return cython.cast(uint64_t, 0x3F) << (column - 1) * STRIDE


def beside(discs: uint64_t, step: cython.int) -> uint64_t:
    """The cells that would make a line of four in one direction."""
    before, after = discs << step & discs << 2 * step, discs >> step & discs >> 2 * step
    return before & (discs << 3 * step | discs >> step) | after & (discs >> 3 * step | discs << step)


def completing(discs: uint64_t) -> uint64_t:
    return BOARD & (beside(discs, 1) | beside(discs, STRIDE - 1) | beside(discs, STRIDE) | beside(discs, STRIDE + 1))


class Board(Game):
    def __init__(self, played: str) -> None:
        for number, digit in enumerate(played, 1):
            if self.is_lost():
                raise ValueError(f"the game is won before move {number}")
            if played.count(digit, 0, number) > ROWS:
                raise ValueError(f"move {number} is in column {digit}, which is full")
            self.play(int(digit))

    def is_lost(self) -> cython.bint:
        other = self.own[self.ply] ^ self.taken[self.ply]
        return completing(other) & other != 0

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        """Wins first, then blocks, then by the threats made, and last those that open a cell for the other side."""
        if self.is_lost():
            return 0
        own, taken = self.own[self.ply], self.taken[self.ply]
        wins, threats = completing(own), completing(own ^ taken)
        ranks = cython.declare(cython.int[7])
        count: cython.int = 0
        for i in range(COLUMNS):
            if cell := (taken + BOTTOM) & column_bits(CENTRE_FIRST[i]):
                rank: cython.int = WINNING if cell & wins else BLOCKING if cell & threats else -1
                if rank < 0 and not cell << 1 & threats:
                    rank = count_bits(completing(own | cell) & ~taken)
                place = count
                while place and ranks[place - 1] < rank:
                    ranks[place], out[place] = ranks[place - 1], out[place - 1]
                    place -= 1
                ranks[place], out[place] = rank, CENTRE_FIRST[i]
                count += 1
        return count

    def play(self, move: Move) -> cython.void:
        taken = self.taken[self.ply]
        self.own[self.ply + 1] = self.own[self.ply] ^ taken
        self.taken[self.ply + 1] = taken | (taken + BOTTOM) & column_bits(move)
        self.ply += 1

    def undo(self) -> cython.void:
        self.ply -= 1

    def result(self) -> cython.int:
        return LOSS if self.is_lost() else DRAW

    def key(self, length: cython.int) -> uint64_t:
        return scramble(self.own[self.ply] + self.taken[self.ply] + BOTTOM)

    def evaluate(self) -> cython.double:
        """Open cells that would win, and discs in the middle column."""
        own, taken = self.own[self.ply], self.taken[self.ply]
        threats = count_bits(completing(own) & ~taken) - count_bits(completing(own ^ taken) & ~taken)
        centre = count_bits(own & column_bits(4)) - count_bits((own ^ taken) & column_bits(4))
        return (2 * threats + centre) / 100.0
