"""The positions that look the same in a diagram, but differ in one castling or en passant right."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from matein.engine.mate.result import Result


class OtherRight(NamedTuple):
    code: str
    """Of the finding, if the verdict depends on the right."""
    condition: str
    board: chess.Board


def other_rights(board: chess.Board, result: Result) -> Iterator[OtherRight]:
    """Each right taken away, and, for a composition, each that its FEN may have left out."""
    composed = result.rules == "composition"
    yield from other_castling(board, composed)
    if board.has_legal_en_passant():
        yield OtherRight("depends_on_en_passant", "without en passant", changed(board, board.castling_rights, None))
    elif composed and result.status == "no_mate":  # by convention, en passant is a key only where nothing else is
        yield from possible_en_passant(board)


def changed(board: chess.Board, castling_rights: chess.Bitboard, ep_square: chess.Square | None) -> chess.Board:
    other = board.copy(stack=False)
    other.castling_rights = castling_rights
    other.ep_square = ep_square
    return other


def other_castling(board: chess.Board, composed: bool) -> Iterator[OtherRight]:
    rights = board.clean_castling_rights()
    missing = board.rooks & chess.BB_CORNERS if composed and not board.chess960 else chess.BB_EMPTY
    for rook in chess.scan_forward(rights | missing):
        other = changed(board, rights ^ chess.BB_SQUARES[rook], board.ep_square)
        if other.clean_castling_rights() == other.castling_rights:
            color = bool(board.color_at(rook))
            side = "kingside" if rook > (board.king(color) or 0) else "queenside"
            could = "could not" if rights & chess.BB_SQUARES[rook] else "could"
            condition = f"if {chess.COLOR_NAMES[color].title()} {could} castle {side}"
            yield OtherRight("depends_on_castling", condition, other)


def possible_en_passant(board: chess.Board) -> Iterator[OtherRight]:
    for square in chess.scan_forward(chess.BB_RANK_6 if board.turn == chess.WHITE else chess.BB_RANK_3):
        other = changed(board, board.castling_rights, square)
        if not other.status() & chess.STATUS_INVALID_EP_SQUARE and other.has_legal_en_passant():
            yield OtherRight("depends_on_en_passant", f"with en passant on {chess.square_name(square)}", other)
