# cython: infer_types=True
"""Finds a written move with the compiled move generator, since python-chess spends most of a file's reading on that."""

from typing import Any

import chess
import cython
from cython.cimports.matein.engine.mate.bitboards import KING, PAWN, Bitboard, bit, several
from cython.cimports.matein.engine.mate.movegen import legal_moves
from cython.cimports.matein.engine.mate.position import Position, kind_of, origin_of, set_up, target_of
from cython.cimports.matein.engine.search.game import MAX_MOVES, Move

KINDS = cython.declare(dict, {letter: kind for kind, letter in enumerate(("", "N", "B", "R", "Q", "K"))})
SQUARES = cython.declare(dict, {name: square for square, name in enumerate(chess.SQUARE_NAMES)})
LINES = cython.declare(dict, dict(zip("abcdefgh12345678", (*chess.BB_FILES, *chess.BB_RANKS), strict=True)))
END_RANKS = cython.declare(Bitboard, chess.BB_BACKRANKS)


def plain_move(board: Any, piece: str, squares: str) -> chess.Move | None:
    """What `board.parse_san(piece + squares)` gives, for an English letter and the squares of `move_parts`.

    None leaves it to python-chess: castling, en passant, promotion, a pass, a fault, or a board that is not sound.
    """
    kings: Bitboard = board.kings
    white: Bitboard = board.occupied_co[chess.WHITE]
    pawns: Bitboard = board.pawns
    if not (kings & white and kings & ~white) or several(kings & white) or several(kings & ~white) or pawns & END_RANKS:
        return None
    origin = squares[: len(squares) - 2]
    target: cython.int = SQUARES.get(squares[len(origin) :], -1)
    if target < 0 or kings & bit(target) or target == board.ep_square:
        return None
    position = cython.declare(Position)
    set_up(cython.address(position), board)
    kind: cython.int = KINDS[piece]
    # Both squares and no letter, as in UCI, fit any piece.
    origins: Bitboard = position.sides[position.turn] if kind == PAWN and len(origin) == 2 else position.kinds[kind]
    if kind == PAWN and origin < "a":  # a pawn that names no file stays on its own
        origin += squares[len(origin)]
    for name in origin:
        origins &= cython.cast(Bitboard, LINES[name])
    moves = cython.declare(Move[MAX_MOVES])
    found: cython.int = -1
    for i in range(legal_moves(cython.address(position), moves)):
        if target_of(moves[i]) == target and origins & bit(origin_of(moves[i])):
            if found >= 0 or kind_of(moves[i]) > KING:
                return None
            found = origin_of(moves[i])
    return chess.Move(found, target) if found >= 0 else None
