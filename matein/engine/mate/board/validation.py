# cython: infer_types=True
"""Makes a board of a diagram, and tells unplayable positions from those that are only odd."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BISHOP,
    BLACK,
    BOARD,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Bitboard,
    bit,
    count,
    first,
    forward,
    home_rank,
    last,
    light_squares,
    rank_mask,
    several,
)
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.fen import Diagram, write_fen
from cython.cimports.matein.engine.mate.board.position import Position, attackers, complete, occupancy, toggle

from matein.engine.mate.result import InvalidInput, Notice

FATAL = {
    "missing_king": "each side needs a king",
    "too_many_kings": "a side has more than one king",
    "pawn_on_end_rank": "a pawn stands on the first or last rank",
    "wrong_side_in_check": "the side that is not to move is in check",
}
KINGS_FILE = cython.declare(cython.int, 4)


def validate(diagram: Diagram, warnings: list[Notice]) -> Board:
    """Adds a warning for each right that it drops, and if no game can reach the position. Raises InvalidInput."""
    copy: Position = diagram.position
    position = cython.address(copy)
    if code := fatal_fault(position):
        position.castling = 0
        raise InvalidInput(code, FATAL[code], fen=write_fen(position, diagram.clock, diagram.number))
    claimed: Bitboard = position.castling
    board: Board = Board.__new__(Board)
    board.chess960 = diagram.chess960 or (
        diagram.has_castling_files
        and possible_castling(position, claimed, True) != possible_castling(position, claimed, False)
    )
    position.castling = possible_castling(position, claimed, board.chess960)
    if diagram.has_castling and position.castling != claimed:
        warnings.append(Notice("castling_dropped", "impossible castling rights were dropped"))
    en_passant = diagram.en_passant if is_possible_en_passant(position, diagram.en_passant) else 0
    if en_passant != diagram.en_passant:
        warnings.append(Notice("en_passant_dropped", "an impossible en passant square was dropped"))
    complete(position, en_passant)
    if has_too_much_material(position, WHITE) or has_too_much_material(position, BLACK):
        warnings.append(Notice("unreachable", "no game can reach this position: too much material"))
    elif is_impossible_check(position, en_passant):
        warnings.append(Notice("unreachable", "no game can reach this position: the check is impossible"))
    else:
        board.is_reachable = True
    board.start(position, diagram.clock, diagram.number)
    return board


def fatal_fault(position: cython.pointer[Position]) -> str:
    own: Bitboard = position.kinds[KING] & position.sides[position.turn]
    other: Bitboard = position.kinds[KING] & ~own
    if not own or not other:
        return "missing_king"
    if several(own) or several(other):
        return "too_many_kings"
    if position.kinds[PAWN] & (home_rank(WHITE) | home_rank(BLACK)):
        return "pawn_on_end_rank"
    return "wrong_side_in_check" if attackers(position, position.turn, first(other), occupancy(position)) else ""


def possible_castling(position: cython.pointer[Position], claimed: Bitboard, chess960: cython.bint) -> Bitboard:
    """Those of the claimed rights whose king and rook stand at home: at most one on each side of a king."""
    possible: Bitboard = 0
    for side in range(2):
        home: Bitboard = home_rank(side)
        king = first(position.kinds[KING] & position.sides[side])
        rooks: Bitboard = claimed & position.kinds[ROOK] & position.sides[side] & home
        if not chess960:
            rooks &= bit(first(home)) | bit(last(home)) if king == first(home) + KINGS_FILE else 0
        if rooks and home & bit(king):
            possible |= (bit(first(rooks)) if first(rooks) < king else 0) | (
                bit(last(rooks)) if last(rooks) > king else 0
            )
    return possible


def is_possible_en_passant(position: cython.pointer[Position], square: cython.int) -> cython.bint:
    """Whether a pawn can just have passed over the square."""
    mover: cython.int = position.turn ^ 1
    passed: Bitboard = bit(square) & rank_mask(2 if mover == WHITE else 5)
    pawn: Bitboard = forward(passed, mover) & position.kinds[PAWN] & position.sides[mover]
    return pawn != 0 and not occupancy(position) & (passed | forward(passed, mover ^ 1))


def has_too_much_material(position: cython.pointer[Position], side: cython.int) -> cython.bint:
    """Each piece beyond those of the starting array was once one of the eight pawns."""
    own, kinds = position.sides[side], cython.address(position.kinds[0])
    pawns: cython.int = count(own & kinds[PAWN]) + max(count(own & kinds[QUEEN]) - 1, 0)
    pawns += max(count(own & kinds[ROOK]) - 2, 0) + max(count(own & kinds[KNIGHT]) - 2, 0)
    pawns += max(count(own & kinds[BISHOP] & light_squares()) - 1, 0)
    return pawns + max(count(own & kinds[BISHOP] & ~light_squares()) - 1, 0) > 8


def is_impossible_check(position: cython.pointer[Position], en_passant: cython.int) -> cython.bint:
    """One move gives at most two checks, on two lines, and a slider gives one of them."""
    checkers, king = position.checkers, position.kings[position.turn]
    if en_passant and checkers:  # the double step is the last move, so there was no check before it
        before: Position = position[0]
        toggle(cython.address(before), position.turn ^ 1, PAWN, en_passant ^ 8)
        toggle(cython.address(before), position.turn ^ 1, PAWN, 2 * en_passant - (en_passant ^ 8))
        return (
            several(checkers)
            or attackers(cython.address(before), position.turn ^ 1, king, occupancy(cython.address(before))) != 0
        )
    if not several(checkers):
        return False
    has_slider: cython.bint = checkers & ~position.kinds[PAWN] & ~position.kinds[KNIGHT] != 0
    return count(checkers) > 2 or not has_slider or BOARD.line[first(checkers)][last(checkers)] & bit(king) != 0
