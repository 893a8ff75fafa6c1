"""Tells positions that cannot be solved from those that are only odd."""

import chess

from matein.engine.mate.game import can_move
from matein.engine.mate.result import Notice

FATAL = {
    chess.STATUS_MISSING_KING: ("missing_king", "each side needs a king"),
    chess.STATUS_TOO_MANY_KINGS: ("too_many_kings", "a side has more than one king"),
    chess.STATUS_PAWNS_ON_BACKRANK: ("pawn_on_end_rank", "a pawn stands on the first or last rank"),
    chess.STATUS_OPPOSITE_CHECK: ("wrong_side_in_check", "the side that is not to move is in check"),
}
TOLERATED = {
    chess.STATUS_INVALID_CASTLING_RIGHTS: ("castling_dropped", "impossible castling rights were dropped"),
    chess.STATUS_INVALID_EP_SQUARE: ("en_passant_dropped", "an impossible en passant square was dropped"),
    chess.STATUS_TOO_MUCH_MATERIAL: ("unreachable", "no game can reach this position: too much material"),
    chess.STATUS_IMPOSSIBLE_CHECK: ("unreachable", "no game can reach this position: the check is impossible"),
}


class InvalidPosition(ValueError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def validate(board: chess.Board) -> tuple[chess.Board, list[Notice]]:
    """The board, or a copy without its impossible rights, and the warnings. Raises InvalidPosition."""
    warnings = []
    if status := board.status():
        for flag, fault in FATAL.items():
            if status & flag:
                raise InvalidPosition(*fault)
        warnings = [Notice(*oddity) for flag, oddity in TOLERATED.items() if status & flag]
        board = board.copy()
        board.castling_rights = board.clean_castling_rights()
        if status & chess.STATUS_INVALID_EP_SQUARE:
            board.ep_square = None
    if not can_move(board):
        raise InvalidPosition("game_over", f"the position is already {'check' if board.is_check() else 'stale'}mate")
    return board, warnings
