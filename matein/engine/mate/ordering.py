# cython: infer_types=True
"""Puts the likeliest moves first for the depth-first provers. It never removes one."""

import cython
from cython.cimports.matein.engine.mate.bitboards import KING, bit, count
from cython.cimports.matein.engine.mate.movegen import MoveSets, count_moves, find_moves, flights
from cython.cimports.matein.engine.mate.ordering import History
from cython.cimports.matein.engine.mate.position import Position, make, piece_at, target_of
from cython.cimports.matein.engine.search.game import MAX_MOVES, Move

VALUES = cython.declare(cython.int[6], [1, 3, 3, 5, 9, 0])


def sort(moves: cython.pointer[Move], scores: cython.p_int, size: cython.int) -> cython.void:
    """Highest score first."""
    for i in range(1, size):
        move, score = moves[i], scores[i]
        place: cython.int = i
        while place and scores[place - 1] < score:
            moves[place], scores[place] = moves[place - 1], scores[place - 1]
            place -= 1
        moves[place], scores[place] = move, score


def material(position: cython.pointer[Position], side: cython.int) -> cython.int:
    """In pawns."""
    total: cython.int = 0
    for kind in range(KING):
        total += VALUES[kind] * count(position.kinds[kind] & position.sides[side])
    return total


def gain(position: cython.pointer[Position], move: Move) -> cython.int:
    """The value of what the move captures, in pawns."""
    target = target_of(move)
    return VALUES[piece_at(position, target)] if position.sides[position.turn ^ 1] & bit(target) else 0


def order_attacks(
    position: cython.pointer[Position], moves: cython.pointer[Move], size: cython.int, killer: Move
) -> cython.void:
    scores = cython.declare(cython.int[MAX_MOVES])
    after = cython.declare(Position)
    replies = cython.declare(MoveSets)
    for i in range(size):
        make(position, moves[i], cython.address(after))
        find_moves(cython.address(after), cython.address(replies))
        scores[i] = gain(position, moves[i]) - count_moves(cython.address(replies)) - 2 * count(replies.flights)
        if moves[i] == killer:
            scores[i] += 20
    sort(moves, scores, size)


def order_defences(
    position: cython.pointer[Position], moves: cython.pointer[Move], size: cython.int, history: cython.pointer[History]
) -> cython.void:
    scores = cython.declare(cython.int[MAX_MOVES])
    after = cython.declare(Position)
    for i in range(size):
        make(position, moves[i], cython.address(after))
        scores[i] = 4 * gain(position, moves[i]) + 30 * (after.checkers != 0)
        scores[i] += 3 * count(flights(cython.address(after), position.turn)) + min(history.rewards[moves[i] >> 6], 8)
    sort(moves, scores, size)
