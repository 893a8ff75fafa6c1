"""From a position and moves as text to the judgement of the last: one way for the library, command and service."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from matein.engine.mate.board.board import Board
from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.board.history import with_history
from matein.engine.mate.result import InvalidInput
from matein.puzzles.read.moves.movetext import Movetext, read_move

if TYPE_CHECKING:
    import chess


def read_play(
    position: "chess.Board | str", moves: "Sequence[chess.Move | str] | str", chess960: bool = False, history: str = ""
) -> tuple[Board, list[int]]:
    """The board and its moves. A text may hold several, with numbers and marks. Raises InvalidInput."""
    board = board_from(position, [], chess960)
    board = with_history(board, history) if history else board
    text = moves if isinstance(moves, str) else " ".join(map(str, moves))
    end, codes = board.copy(), []
    for written in Movetext(text, 0).moves:
        codes.append(read_move(written.token.text, end))
        end.push(codes[-1])
    if not codes:
        raise InvalidInput("no_move", "there is no move to judge")
    return board, codes
