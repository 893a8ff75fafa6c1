# cython: infer_types=True
"""Moves as text: SAN and UCI."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import BOARD, KING, PAWN, Bitboard, attacks, bit, first
from cython.cimports.matein.engine.mate.board.movegen import has_moves, is_legal, legal_moves
from cython.cimports.matein.engine.mate.board.notation import AMBIGUOUS, ANY_PIECE
from cython.cimports.matein.engine.mate.board.position import (
    CASTLING,
    PASS,
    PROMOTION,
    Position,
    castled_king,
    kind_of,
    make,
    new_move,
    occupancy,
    origin_of,
    target_of,
)
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Move

SQUARES = cython.declare(list, [file + rank for rank in "12345678" for file in "abcdefgh"])
LETTERS = cython.declare(str, "PNBRQK")


def destination(move: Move, chess960: cython.bint) -> cython.int:
    """The target in UCI, where castling is a move of the king except in Chess960."""
    if kind_of(move) == CASTLING and not chess960:
        return castled_king(origin_of(move), target_of(move))
    return target_of(move)


def square_name(square: cython.int) -> str:
    return SQUARES[square]


def square_named(name: str) -> cython.int:
    return SQUARES.index(name)


def find_move(
    position: cython.pointer[Position],
    piece: cython.int,
    origins: Bitboard,
    target: cython.int,
    promotion: cython.int,
    chess960: cython.bint,
) -> cython.int:
    """The one legal move that fits what is written, else NO_MOVE or AMBIGUOUS. `promotion` is PAWN for none.

    `piece` may be ANY_PIECE, as in UCI; PASS; or CASTLING, with a target on the side of the board that is meant.
    """
    if piece == PASS:
        return NO_MOVE if position.checkers else new_move(0, 0, PASS)
    moves = cython.declare(Move[MAX_MOVES])
    found: cython.int = NO_MOVE
    fits: cython.bint
    for i in range(legal_moves(position, moves)):
        move, origin, kind = moves[i], origin_of(moves[i]), kind_of(moves[i])
        if kind != CASTLING:
            fits = target_of(move) == target and max(kind - PROMOTION, PAWN) == promotion
            fits = fits and (piece == ANY_PIECE or piece == (kind if kind <= KING else PAWN))
        elif piece == CASTLING:
            fits = (target_of(move) > origin) == (target & 7 > 3)
        else:
            fits = piece == ANY_PIECE and not promotion and target in (target_of(move), destination(move, chess960))
        if fits and origins & bit(origin):
            if found:
                return AMBIGUOUS
            found = move
    return found


def write_uci(move: Move, chess960: cython.bint) -> str:
    if kind_of(move) == PASS:
        return "0000"
    text: str = SQUARES[origin_of(move)] + SQUARES[destination(move, chess960)]
    return text + "pnbrq"[kind_of(move) - PROMOTION] if kind_of(move) > PROMOTION else text


def write_san(position: cython.pointer[Position], move: Move) -> str:
    origin, target, kind = origin_of(move), target_of(move), kind_of(move)
    text: str
    if kind == PASS:
        return "--"
    if kind == CASTLING:
        text = "O-O" if target > origin else "O-O-O"
    elif PAWN < kind <= KING:
        capture = "x" if occupancy(position) & bit(target) else ""
        text = f"{LETTERS[kind]}{distinguish(position, move)}{capture}{SQUARES[target]}"
    else:
        text = f"{SQUARES[origin][0]}x{SQUARES[target]}" if (origin ^ target) & 7 else SQUARES[target]
        if kind > PROMOTION:
            text += f"={LETTERS[kind - PROMOTION]}"
    after = cython.declare(Position)
    make(position, move, cython.address(after))
    if after.checkers:
        text += "+" if has_moves(cython.address(after)) else "#"
    return text


def distinguish(position: cython.pointer[Position], move: Move) -> str:
    """As much of the origin as tells the piece from others of its kind that could go there."""
    origin, target, kind = origin_of(move), target_of(move), kind_of(move)
    others: Bitboard = attacks(kind, position.turn, target, occupancy(position)) & position.kinds[kind] & ~bit(origin)
    rivals: Bitboard = 0
    while others:
        if is_legal(position, new_move(first(others), target, kind)):
            rivals |= bit(first(others))
        others &= others - 1
    if not rivals:
        return ""
    if not rivals & BOARD.squares[origin].file:
        return SQUARES[origin][0]
    return SQUARES[origin] if rivals & BOARD.squares[origin].rank else SQUARES[origin][1]
