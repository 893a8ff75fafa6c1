"""Chess as a game like any other: a best move by a depth-limited search. Mates are proved by `matein.solve`."""

from typing import Any

import chess

from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.problem import Problem
from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.mate.stipulations.stipulation import Stipulation
from matein.engine.search.problem import GameSource


class Chess(GameSource):
    """Moves are named in SAN. The evaluation counts material."""

    max_plies = 600

    def __init__(self, board: chess.Board | str = chess.STARTING_FEN) -> None:
        self.start = Problem(board_from(board, []), Stipulation()).board
        self.board = chess.Board(self.start.fen(), chess960=self.start.chess960)
        self.sides = ("White", "Black") if self.board.turn else ("Black", "White")

    def open(self, budget: Any) -> Any:
        return DirectMate(self.start, True)

    def name(self, game: Any, move: int) -> str:
        return game.san(move)

    def states(self, line: list[str]) -> list[str]:
        board = self.board.copy()
        fens = [board.fen()]
        for move in line:
            board.push_san(move)
            fens.append(board.fen())
        return fens

    def draw(self, solution: list[str]) -> str:
        ranks = [f"{8 - number}  {rank}" for number, rank in enumerate(str(self.board).splitlines())]
        board = self.board.copy()
        line = self.board.variation_san([board.push_san(move) for move in solution])
        return "\n".join([*ranks, "   a b c d e f g h", "", line]).rstrip()
