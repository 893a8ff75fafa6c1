# cython: infer_types=True
"""Tells which moves give check without making them."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.matein.engine.mate.board.bitboards import BOARD, KING, QUEEN, attacks, bit
from cython.cimports.matein.engine.mate.board.checks import Checks
from cython.cimports.matein.engine.mate.board.position import (
    PROMOTION,
    Position,
    kind_of,
    occupancy,
    origin_of,
    shields,
    target_of,
)
from cython.cimports.matein.engine.search.game import Move


def find_checks(position: cython.pointer[Position], checks: cython.pointer[Checks]) -> cython.void:
    king: cython.int = position.kings[position.turn ^ 1]
    memset(checks, 0, cython.sizeof(Checks))
    kind: cython.int
    for kind in range(QUEEN + 1):
        checks.targets[kind] = attacks(kind, position.turn ^ 1, king, occupancy(position))
        checks.targets[PROMOTION + kind] = checks.targets[kind]
    checks.unveilers = shields(position, position.turn, king)


def seems_to_check(position: cython.pointer[Position], checks: cython.pointer[Checks], move: Move) -> cython.bint:
    """Exact but for castling, en passant and promotion."""
    origin, target = origin_of(move), target_of(move)
    if checks.unveilers & bit(origin) and not BOARD.line[position.kings[position.turn ^ 1]][origin] & bit(target):
        return True
    return checks.targets[kind_of(move)] & bit(target) != 0


def keep_checks(position: cython.pointer[Position], moves: cython.pointer[Move], size: cython.int) -> cython.int:
    """Drop the moves that surely give no check, and return how many are left."""
    checks = cython.declare(Checks)
    find_checks(position, cython.address(checks))
    left: cython.int = 0
    for i in range(size):
        moves[left] = moves[i]
        if kind_of(moves[i]) > KING or seems_to_check(position, cython.address(checks), moves[i]):
            left += 1
    return left
