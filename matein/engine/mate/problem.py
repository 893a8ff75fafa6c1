"""The question that goes from a reader to the solver, the audit and the writers."""

from typing import Literal

import cython
from cython.cimports.matein.engine.mate.board.board import Board

from matein.engine.mate.result import InvalidInput
from matein.engine.mate.stipulations.stipulation import Stipulation


def choose_rules(board: Board, rules: str) -> Literal["game", "composition"]:
    """`auto` takes game rules for a position that has a past."""
    is_game: cython.bint = rules == "game" or (rules == "auto" and (board.played > 0 or board.position.clock > 0))
    return "game" if is_game else "composition"


class Problem:
    """A position with its history, a stipulation and the rules. Raises InvalidInput if the game is over."""

    def __init__(self, board: Board, stipulation: Stipulation, rules: str = "auto") -> None:
        if board.is_over():
            ending = "checkmate" if board.is_check() else "stalemate"
            raise InvalidInput("game_over", f"the position is already {ending}", fen=board.fen())
        self.board = board
        self.stipulation = stipulation
        self.rules = choose_rules(board, rules) if stipulation.kind == "#" else "composition"
        self.first_moves: list[int] | None = None
        """The only first moves that the side to move may attack with and, if `restricts_defences`, defend with."""
        self.restricts_defences = False
