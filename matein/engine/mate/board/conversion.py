"""Takes in a position from a program: a FEN, or a board of python-chess."""

from typing import TYPE_CHECKING

from matein.engine.mate.board.board import FIFTY_MOVES, Board
from matein.engine.mate.board.fen import Diagram
from matein.engine.mate.board.validation import validate
from matein.engine.mate.result import InvalidInput, Notice, quoted

if TYPE_CHECKING:
    import chess


def board_from(position: "chess.Board | str", warnings: list[Notice], chess960: bool = False) -> Board:
    """Adds to `warnings`. Raises InvalidInput, which has no `fen` if the text is no FEN."""
    if isinstance(position, str):
        diagram = Diagram(position)
        if rest := diagram.rest.strip():
            raise InvalidInput("bad_fen", f"{quoted(rest)} is no part of a FEN")
        if not diagram.has_turn:
            warnings.append(Notice("side_assumed", "the FEN does not say whose move it is, so White moves"))
        diagram.chess960 = chess960
        return validate(diagram, warnings)
    start = position.copy(stack=min(position.halfmove_clock, FIFTY_MOVES))  # no earlier position can occur again
    moves = [start.pop() for _ in range(len(start.move_stack))]
    diagram = Diagram(f"{start.board_fen()} {'w' if start.turn else 'b'} - -")
    diagram.castling, diagram.en_passant, diagram.chess960 = start.castling_rights, start.ep_square or 0, start.chess960
    diagram.clock, diagram.number = start.halfmove_clock, start.fullmove_number
    board = validate(diagram, warnings)
    for move in reversed(moves):
        board.push(board.parse_uci(move.uci()))
    return board
