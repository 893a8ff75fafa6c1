# cython: infer_types=True
"""The positions that look the same in a diagram, but differ in one castling or en passant right."""

from typing import NamedTuple

from cython.cimports.matein.engine.mate.board.bitboards import WHITE, Bitboard, bit, first, home_rank
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.notation import square_name
from cython.cimports.matein.engine.mate.board.position import en_passant_capturers
from cython.cimports.matein.engine.mate.board.validation import is_possible_en_passant, possible_castling, validate

from matein.engine.mate.board.fen import Diagram
from matein.engine.mate.result import Result


class OtherRight(NamedTuple):
    code: str
    """Of the finding, if the verdict depends on the right."""
    condition: str
    board: "Board"


def other_rights(board: Board, result: Result) -> list[OtherRight]:
    """Each right taken away, and, for a composition, each that its FEN may have left out."""
    position, composed = board.position, result.rules == "composition"
    rights: Bitboard = position.castling
    rooks: Bitboard = rights
    if composed and not board.chess960:
        rooks |= possible_castling(position, home_rank(0) | home_rank(1), False)
    others = []
    while rooks:
        rook = first(rooks)
        rooks ^= bit(rook)
        side, could = rook < 8, "could not" if rights & bit(rook) else "could"
        wing = "kingside" if rook > position.kings[side] else "queenside"
        condition = f"if {'White' if side == WHITE else 'Black'} {could} castle {wing}"
        others.append(
            OtherRight("depends_on_castling", condition, changed(board, rights ^ bit(rook), position.en_passant))
        )
    if position.en_passant:
        others.append(OtherRight("depends_on_en_passant", "without en passant", changed(board, rights, 0)))
    elif composed and result.status == "no_mate":  # by convention, en passant is a key only where nothing else is
        for square in range(64):
            if is_possible_en_passant(position, square) and en_passant_capturers(position, square):
                condition = f"with en passant on {square_name(square)}"
                others.append(OtherRight("depends_on_en_passant", condition, changed(board, rights, square)))
    return others


def changed(board: Board, castling: int, en_passant: int) -> Board:
    diagram = Diagram(board.fen())
    diagram.castling, diagram.en_passant, diagram.chess960 = castling, en_passant, board.chess960
    return validate(diagram, [])
