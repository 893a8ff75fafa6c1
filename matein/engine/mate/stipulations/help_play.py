# cython: infer_types=True
"""Helpmate and helpstalemate: both sides work towards the end, so a solution is a path."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.matein.engine.mate.board.bitboards import KING, Bitboard, bit
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.position import kind_of, target_of
from cython.cimports.matein.engine.mate.stipulations.chess_game import ChessGame
from cython.cimports.matein.engine.mate.stipulations.forced_play import keep_meeting
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.stipulations.mating_squares import MatingSquares
from cython.cimports.matein.engine.search.game import Move

from matein.engine.mate.result import Result
from matein.engine.search.paths.all_paths import AllPaths

MAX_SOLUTIONS = 1000


def solve_help(problem: Any, wants_all: bool, budget: Any, table: Any, result: Result, prunes: bool = True) -> None:
    """Fill in the result, with the shortest solutions first. A length is the moves of the side that mates."""
    board, stipulation = problem.board, problem.stipulation
    game = HelpPlay(board, stipulation, prunes)
    if problem.first_moves is not None:
        game.restrict(problem.first_moves, True)
    search, most = AllPaths(game, budget, table), MAX_SOLUTIONS if wants_all else 1
    paths: list[list[int]] = []
    for length in range(1, stipulation.length + 1):
        paths += search.find(2 * length - (stipulation.attacker == "mover"), most - len(paths))
        if paths and result.mate_in is None:
            result.status, result.mate_in, result.shortest = "mate", length, True
            result.line, result.line_uci = board.spell(paths[0]), [board.uci(move) for move in paths[0]]
        if budget.exhausted or len(paths) == most:
            break
        result.no_mate_within += not paths
    else:
        result.status, result.all_keys = "mate" if paths else "no_mate", True
    result.solutions = [board.spell(path) for path in paths]
    result.keys = list(dict.fromkeys([solution[0] for solution in result.solutions]))


class HelpPlay(ChessGame):
    if TYPE_CHECKING:
        squares: list[int]

    def __init__(self, board: Board, stipulation: Any, prunes: cython.bint) -> None:
        super().__init__(board)
        self.stalemate, self.prunes = stipulation.kind.endswith("="), prunes
        attacker: cython.int = board.white_to_move == (stipulation.attacker == "mover")
        self.bound = MatingSquares(board, attacker, not self.stalemate)
        self.squares[0] = ~cython.cast(Bitboard, 0)

    def steps(self, left: cython.int, out: cython.pointer[Move]) -> cython.int:
        if left == 1:
            if not self.stalemate and not mate_in_one(self.position):
                return 0
            return keep_meeting(self.position, out, self.open_moves(True, out), self.stalemate)
        if not self.prunes or self.position.castling:
            self.squares[self.ply + 1] = self.squares[self.ply]
            return self.open_moves(True, out)
        squares = self.squares[self.ply + 1] = self.bound.narrow(self.position, self.squares[self.ply], left)
        count: cython.int = self.open_moves(True, out) if squares else 0
        return self.keep_last_moves(squares, out, count) if count and left == 2 else count

    def keep_last_moves(self, squares: Bitboard, moves: cython.pointer[Move], size: cython.int) -> cython.int:
        """The king steps to a square of mate. Another man may move only if the king stands on one."""
        stays: cython.bint = squares & bit(self.position.kings[self.position.turn]) != 0
        targets: Bitboard = self.bound.last_targets(self.position) if stays else 0
        kept: cython.int = 0
        for i in range(size):
            moves[kept] = moves[i]
            kept += (squares if kind_of(moves[i]) == KING else targets) & bit(target_of(moves[i])) != 0
        return kept
