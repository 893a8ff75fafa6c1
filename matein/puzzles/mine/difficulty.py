# cython: infer_types=True
"""How hard people find a mate: a guess at its rating as a Lichess puzzle, from what makes a move easy to overlook."""

import math

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BOARD,
    KING,
    KNIGHT,
    QUEEN,
    ROOK,
    WHITE,
    Bitboard,
    bit,
    count,
    home_rank,
)
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.checks import keep_checks
from cython.cimports.matein.engine.mate.board.movegen import legal_moves
from cython.cimports.matein.engine.mate.board.position import attackers, kind_of, occupancy, origin_of, target_of
from cython.cimports.matein.engine.search.game import MAX_MOVES, Move

WEIGHTS = {
    "base": 775,
    "length": 206,
    "other_checks": 146,
    "quiet": -63,
    "captures": -66,
    "offers": 99,
    "retreats": 68,
    "far": -35,
    "minor": 56,
    "queen": -7,
    "switches": 52,
    "replies": 87,
    "unveils": -28,
    "in_check": 80,
    "men": 11,
    "open_squares": 95,
    "back_rank": -110,
    "king_moved": -80,
    "king_out": 7,
}
"""Rating points for each of `traits`, as scripts/fit/difficulty.py prints them."""
EASIEST, HARDEST = 400, 3000


def difficulty(board: Board, line: list[int]) -> int:
    rating = sum([WEIGHTS[name] * value for name, value in traits(board, line).items()])
    return max(EASIEST, min(10 * round(rating / 10), HARDEST))


def traits(start: Board, line: list[int]) -> dict[str, float]:
    """Most are counted over the attacker's moves."""
    board: Board = start.copy()
    side: cython.int = board.position.turn
    found = dict.fromkeys(WEIGHTS, 0.0)
    found |= {"base": 1.0, "length": math.log(len(line) // 2 + 1), "in_check": board.is_check()}
    found["men"] = count(occupancy(board.position)) / 10.0
    moves = cython.declare(Move[MAX_MOVES])
    landed: cython.int = -1
    for ply, move in enumerate(line):
        before = board.position[0]
        origin, target, kind = origin_of(move), target_of(move), kind_of(move)
        choices = legal_moves(cython.address(before), moves)
        board.push(move)
        if ply % 2:
            found["replies"] += math.log(choices)
            continue
        after = board.position
        found["other_checks"] += math.log(max(1, keep_checks(cython.address(before), moves, choices)))
        found["quiet"] += not after.checkers
        found["captures"] += occupancy(cython.address(before)) & bit(target) != 0
        found["offers"] += attackers(after, side ^ 1, target, occupancy(after)) & ~after.kinds[KING] != 0
        found["retreats"] += target >> 3 < origin >> 3 if side == WHITE else target >> 3 > origin >> 3
        found["far"] += BOARD.distance[target][after.kings[side ^ 1]] > 1 and kind != KNIGHT
        found["minor"] += not ROOK <= kind <= QUEEN
        found["queen"] += kind == QUEEN
        found["switches"] += ply > 0 and origin != landed
        found["unveils"] += after.checkers & ~bit(target) != 0
        landed = target
    king: cython.int = board.position.kings[side ^ 1]
    ring: Bitboard = BOARD.squares[king].king
    found["open_squares"] = count(ring & ~board.position.sides[side ^ 1]) / 4.0
    found["back_rank"] = bit(king) & home_rank(side ^ 1) != 0 and board.position.checkers & home_rank(side ^ 1) != 0
    found["king_moved"] = BOARD.distance[king][start.position.kings[side ^ 1]]
    found["king_out"] = not bit(king) & home_rank(side ^ 1)
    return found
