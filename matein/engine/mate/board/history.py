"""The earlier moves that a FEN cannot hold, and on which a draw by repetition may hang."""

from contextlib import suppress

from matein.engine.mate.board.board import Board
from matein.engine.mate.board.conversion import board_from

SEPARATOR = " moves "


def earlier_fens(board: Board) -> list[str]:
    """The positions since the last capture or pawn move, oldest first. No others can occur again."""
    board, fens = board.copy(), []
    for _ in range(board.reversible()):
        board.pop()
        fens.append(board.fen())
    return fens[::-1]


def history_tag(board: Board) -> str:
    """The position after the last capture or pawn move, and the moves since."""
    board = board.copy()
    moves = [board.uci(board.pop()) for _ in range(board.reversible())]
    return board.fen() + SEPARATOR + " ".join(reversed(moves))


def with_history(board: Board, tag: str) -> Board:
    """The board with the tag's moves behind it. A tag that does not lead to this board is about something else."""
    fen, _, moves = tag.partition(SEPARATOR)
    with suppress(ValueError):
        earlier = board_from(fen, [], board.chess960)
        for move in moves.split():
            earlier.push(earlier.parse_uci(move))
        if earlier.fen() == board.fen():
            return earlier
    return board
