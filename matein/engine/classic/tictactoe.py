"""Tic-tac-toe, in plain Python."""

import re
from functools import cache

from matein.engine.classic.drawing import film
from matein.engine.search.problem import GameProblem

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@cache
def winners(board: str) -> str:
    return "".join(board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != ".")


def sides(board: str) -> tuple[str, str]:
    """The mark of the side to move, then the other."""
    return ("X", "O") if board.count(".") % 2 else ("O", "X")


class TicTacToe(GameProblem[str, int]):
    """A position is written row by row, as `XOX/OXO/...`. X begins. A move is a cell, from 1 to 9 in that order."""

    def __init__(self, position: str = ".../.../...") -> None:
        self.start = board = re.sub(r"[/\s]", "", position).upper()
        if not re.fullmatch(r"[XO.]{9}", board):
            raise ValueError("a position is nine cells of X, O or a dot, such as XOX/OXO/...")
        if board.count("X") - board.count("O") not in (0, 1):
            raise ValueError("X begins, so it must have as many marks as O, or one more")
        if sides(board)[0] in winners(board):
            raise ValueError("the game went on after it was won")
        self.max_plies, self.sides = board.count("."), sides(board)

    def moves(self, state: str) -> list[int]:
        return [] if winners(state) else [cell for cell, mark in enumerate(state, 1) if mark == "."]

    def play(self, state: str, move: int) -> str:
        return state[: move - 1] + sides(state)[0] + state[move:]

    def result(self, state: str) -> int:
        return -1 if winners(state) else 0

    def evaluate(self, state: str) -> float:
        """The lines still open to the side to move, less those open to the other."""
        own, other = sides(state)
        lines = [state[a] + state[b] + state[c] for a, b, c in LINES]
        return sum((other not in line) - (own not in line) for line in lines) / 10

    def draw(self, solution: list[int]) -> str:
        return film(self.states(solution), solution, lambda board: [" ".join(board[i : i + 3]) for i in (0, 3, 6)])
